package playground

import (
	"fmt"
	"strings"
)

// link joins ES modules into one script, since a single file cannot import. Each keeps its own scope.
// It knows only what the page uses: no cycles, one-line imports of the form
//
//	import { a, b } from './name.js';
//
// and `export` before a function, class or constant.
func link(entry string, read func(name string) string) string {
	var script strings.Builder
	script.WriteString("const modules = {};\n")
	linked := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if linked[name] {
			return
		}
		linked[name] = true
		var body strings.Builder
		var exports []string
		for line := range strings.Lines(read(name)) {
			if rest, ok := strings.CutPrefix(line, "import "); ok {
				names, from, _ := strings.Cut(strings.TrimSuffix(rest, "';\n"), " from './")
				add(from)
				line = fmt.Sprintf("const %s = modules[%q];\n", names, from)
			} else if line, ok = strings.CutPrefix(line, "export "); ok {
				words := strings.FieldsFunc(strings.TrimPrefix(line, "async "), func(c rune) bool { return c == ' ' || c == '(' })
				exports = append(exports, words[1])
			}
			body.WriteString(line)
		}
		fmt.Fprintf(&script, "modules[%q] = (() => {\n%sreturn { %s };\n})();\n", name, &body, strings.Join(exports, ", "))
	}
	add(entry)
	return script.String()
}
