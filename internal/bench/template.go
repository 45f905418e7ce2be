package bench

import (
	"embed"
	"math/bits"
	"path"
	"strings"
	"text/template"
)

//go:embed families workloads
var templates embed.FS

// render fills in an embedded template for the size n. The tests render every template, so a
// failure is a bug in this package.
func render(name string, n int) string {
	name += ".tmpl"
	functions := template.FuncMap{
		"n":    func() int { return n },
		"add":  func(a, b int) int { return a + b },
		"mod":  func(a, b int) int { return a % b },
		"bits": func(largest int) int { return bits.Len(uint(largest)) },
		"span": span,
	}
	var text strings.Builder
	parsed := template.Must(template.New(path.Base(name)).Funcs(functions).ParseFS(templates, name))
	if err := parsed.Execute(&text, nil); err != nil {
		panic(err)
	}
	return text.String()
}

// span returns from, from+1, ... to-1.
func span(from, to int) []int {
	var numbers []int
	for i := from; i < to; i++ {
		numbers = append(numbers, i)
	}
	return numbers
}
