package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// TestImportsPointOneWay holds the code to docs/architecture.md.
func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/orderchk/orderchk/"
	// The first row that a file is under lists the folders that it may import from.
	layers := [][]string{
		{"lang", "lang"},
		{"corpus"},
		{"explore"},
		{"semantics", "semantics", "lang"},
		{"oracle/runner", "oracle/runner"},
		{"oracle/gen"},
		{"oracle", "oracle", "explore", "semantics", "lang", "corpus"},
		{"internal", "internal", "oracle", "explore", "semantics", "lang", "corpus"},
		{"cmd", "internal", "oracle", "lang"},
	}
	under := func(path, folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }
	root, imports := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		layer := slices.IndexFunc(layers, func(row []string) bool { return under(path, row[0]) })
		if err != nil || layer < 0 || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
				imports++
				if !slices.ContainsFunc(layers[layer][1:], func(folder string) bool { return under(imported, folder) }) {
					t.Errorf("%s imports %s", path, imported)
				}
			}
		}
		return nil
	})
	if err != nil || imports == 0 {
		t.Fatalf("read %d imports: %v", imports, err)
	}
}
