package lang

import (
	"strings"
	"testing"
)

// snippet is 15 lines of the kind that users bring.
const snippet = `async function first() {
  console.log('first start')
  await second()
  console.log('first end')
}
async function second() {
  console.log('second')
}
setTimeout(() => console.log('timeout'), 0)
first()
const p = new Promise((resolve) => {
  resolve(1)
})
p.then((n) => console.log('then', n + 1))
console.log('end')
`

// BenchmarkFirstParse includes building the grammar. With -benchtime 1x it
// also pays for a fresh process's cold memory.
func BenchmarkFirstParse(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		parsers.Clear()
		mustParse(b, snippet)
	}
}

func BenchmarkParse(b *testing.B) {
	for name, copies := range map[string]int{"15-lines": 1, "1500-lines": 100, "15000-lines": 1000} {
		text := strings.Repeat(snippet, copies)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustParse(b, text)
			}
		})
	}
}

func BenchmarkPrint(b *testing.B) {
	program := mustParse(b, snippet)
	for b.Loop() {
		Print(program)
	}
}
