package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestLinks checks that each link between the pages leads to a file, and to a heading in it.
func TestLinks(t *testing.T) {
	var (
		code        = regexp.MustCompile("(?ms)^```.*?^```|`[^`\n]*`")
		link        = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
		punctuation = regexp.MustCompile(`[^\w \n#-]`)
	)
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" {
				linked, _ := os.ReadFile(target)
				slugs := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(string(linked)), ""), " ", "-")
				if !strings.Contains(slugs, "#-"+anchor+"\n") {
					t.Errorf("%s: %s has no heading #%s", page, target, anchor)
				}
			}
		}
	}
}
