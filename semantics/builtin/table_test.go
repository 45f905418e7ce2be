package builtin_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

// unnamedTables reaches the prototypes that no global leads to.
var unnamedTables = []string{
	"Object.getPrototypeOf([].keys())",
	"Object.getPrototypeOf(''[Symbol.iterator]())",
	"Object.getPrototypeOf(new Map().keys())",
	"Object.getPrototypeOf(new Set().keys())",
	"Object.getPrototypeOf(''.matchAll(/a/g))",
	"Object.getPrototypeOf([].keys().take(1))",
}

// TestTablesMatchNode checks that each real member is either refused or has the real attributes, name
// and length, and that the tables invent nothing. So no real member is ever just undefined.
func TestTablesMatchNode(t *testing.T) {
	const (
		listKeys = `
const keysOf = (o) => Reflect.ownKeys(o).map(String).filter((key) => !ofHost.includes(key))
const realm = require('vm').runInNewContext('globalThis')
const ofHost = ['console', 'Date', 'random'] // V8 has them, and here the host does
`
		describe = `
function describe(path, o, key) {
  const symbol = key.match(/^Symbol\(Symbol\.(\w+)\)$/)
  check(() => {
    const d = Object.getOwnPropertyDescriptor(o, symbol ? Symbol[symbol[1]] : key)
    return d && [d, ...[d.value, d.get, d.set].map((f) => typeof f === 'function' && f.name + '/' + f.length)].map(shallow)
  }, path + ' ' + key)
}
const shallow = (d) => (typeof d?.value === 'object' || d?.value?.description ? { ...d, value: typeof d.value } : d)
`
	)
	for _, node := range runnertest.Nodes(t, 22, 24, 26) {
		t.Run(node.Host(), func(t *testing.T) {
			known := tables()
			paths := slices.Concat(slices.Sorted(maps.Keys(known)), unnamedTables)
			lister := listKeys
			for _, path := range paths {
				if path == "globalThis" {
					lister += "print(keysOf(realm).join(' '))\n"
				} else {
					lister += "print(keysOf(" + path + ").join(' '))\n"
				}
			}
			source := describe
			for i, realKeys := range onNode(t, node, lister) {
				keys := strings.Fields(realKeys)
				if table := known[paths[i]]; table != nil {
					for _, member := range table.Members {
						keys = append(keys, js.KeyText(member.Key))
					}
				}
				slices.Sort(keys)
				for _, key := range slices.Compact(keys) {
					source += fmt.Sprintf("describe(%q, %s, %q)\n", paths[i], paths[i], key)
				}
			}
			compare(t, onModel(t, semanticstest.Options{Node: node.Major}, source), onNode(t, node, source))
		})
	}
}

func TestTablesListEachKeyOnce(t *testing.T) {
	for path, table := range tables() {
		keys := strings.Fields(table.Unmodelled)
		for _, member := range table.Members {
			if slices.Contains(keys, member.Key) {
				t.Errorf("%s lists %s twice", path, js.KeyText(member.Key))
			}
			keys = append(keys, member.Key)
		}
	}
}
