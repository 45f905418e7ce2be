package lang

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const encodingHelp = "save the file as UTF-8"

// Decode turns a file's bytes into a Source. They are UTF-8, unless a byte
// order mark says UTF-16. Any error is a *Diagnostic, and comes with an empty
// Source to render it against.
func Decode(name string, data []byte) (*Source, error) {
	src := &Source{Name: name}
	if len(data) > MaxSourceBytes {
		return src, tooLarge()
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return src, &Diagnostic{Kind: Input, Message: "the file cannot be read as text: " + err.Error(), Help: encodingHelp}
	}
	text := string(decoded)
	if strings.Contains(text, "\x00") {
		return src, &Diagnostic{
			Kind: Input, Message: "the file holds zero bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark",
			Help: "if it is JavaScript, " + encodingHelp,
		}
	}
	if err := checkUTF8(&Source{Text: text}); err != nil {
		return src, err
	}
	src.Text = text
	return src, nil
}

func checkUTF8(src *Source) *Diagnostic {
	for i, r := range src.Text {
		if r == utf8.RuneError && !strings.HasPrefix(src.Text[i:], string(utf8.RuneError)) {
			return &Diagnostic{
				Kind: Input, Help: encodingHelp,
				Message: fmt.Sprintf("the file is not UTF-8: line %d has the byte 0x%02X", src.Position(int32(i)).Line, src.Text[i]),
			}
		}
	}
	return nil
}
