package lang

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const cleanFile = "const 名前 = `é\n😀`\nsetTimeout(() => log(名前)) // later\n"

func utf16File(order unicode.Endianness, mark unicode.BOMPolicy) string {
	text, _ := unicode.UTF16(order, mark).NewEncoder().String(cleanFile)
	return text
}

func TestSavedDifferently(t *testing.T) {
	want := mustParse(t, cleanFile)
	for name, data := range map[string]string{
		"byte order mark":     "\ufeff" + cleanFile,
		"UTF-16 LE":           utf16File(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE":           utf16File(unicode.BigEndian, unicode.UseBOM),
		"CRLF":                strings.ReplaceAll(cleanFile, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(cleanFile, "\n", "\r"),
		"shebang":             "\ufeff#!/usr/bin/env node\n" + cleanFile,
		"non-breaking spaces": strings.ReplaceAll(cleanFile, " ", "\u00a0"),
		"full-width spaces":   strings.ReplaceAll(cleanFile, " ", "\u3000"),
	} {
		src, err := Decode(name, []byte(data))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := treeDiff(want, mustParse(t, src.Text)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestNotText(t *testing.T) {
	for data, want := range map[string]string{
		"a\n'caf\xe9'":                                     "input: the file is not UTF-8: line 2 has the byte 0xE9",
		"\x7fELF\x02\x01\x00\x00":                          "input: the file holds zero bytes, so it is binary",
		"\xff\xfe\x00\x00a\x00\x00\x00":                    "UTF-32",
		utf16File(unicode.LittleEndian, unicode.IgnoreBOM): "UTF-16 without a byte order mark",
		"log(\u200b1)":                                     "input: there is an invisible character here, U+200B",
	} {
		src, err := Decode("a.js", []byte(data))
		if err == nil {
			_, err = Parse(src, Detect)
		}
		if got := summary(diagnostic(t, err)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}
