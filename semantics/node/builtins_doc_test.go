package node

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/semantics"
)

var updateBuiltins = flag.Bool("update-builtins", false, "rewrite the tables in docs/builtins.md")

// TestBuiltinsPageIsCurrent lives with the host because only the host sees all the tables.
func TestBuiltinsPageIsCurrent(t *testing.T) {
	const command = "go test ./semantics/node -run BuiltinsPage -update-builtins"
	testkit.CheckGenerated(t, "../../docs/builtins.md", command, builtinTables(), *updateBuiltins)
}

func builtinTables() string {
	page := builtinsPage{seen: map[*semantics.Builtin]bool{}}
	global := &semantics.Builtin{Unmodelled: unmodelledGlobals}
	for _, member := range plainGlobal().Members {
		if !slices.ContainsFunc(semantics.Globals.Members, func(standard semantics.Member) bool { return standard.Key == member.Key }) {
			global.Add(member)
		}
	}
	page.seen[plainGlobal()] = true

	page.section("The language", map[string]*semantics.Builtin{"globalThis": semantics.Globals})
	page.section("Node's globals", map[string]*semantics.Builtin{"globalThis": global})
	exports := map[string]*semantics.Builtin{}
	for _, module := range modules {
		exports[module.name] = module.exports
	}
	page.section("Node's modules", exports)
	return page.String()
}

type builtinsPage struct {
	strings.Builder
	seen map[*semantics.Builtin]bool
}

func (p *builtinsPage) section(title string, roots map[string]*semantics.Builtin) {
	fmt.Fprintf(p, "\n## %s\n\n| Object | Modelled | Refused |\n|---|---|---|\n", title)
	for _, name := range slices.Sorted(maps.Keys(roots)) {
		p.rows(name, roots[name])
	}
}

// rows describes a table, and then those that its members lead to.
func (p *builtinsPage) rows(path string, table *semantics.Builtin) {
	if p.seen[table] {
		return
	}
	p.seen[table] = true
	members := slices.SortedStableFunc(slices.Values(table.Members), func(a, b semantics.Member) int { return strings.Compare(a.Key, b.Key) })
	var modelled, refused []string
	for _, member := range members {
		if member.Key != "prototype" && member.Key != "constructor" && member.Key != semantics.SymbolToStringTag && !semantics.IsPrivateKey(member.Key) {
			modelled = append(modelled, shownKey(member.Key)+map[semantics.Feature]string{semantics.ES2024: " (22)", semantics.ES2025: " (24)"}[member.Needs])
		}
	}
	for _, key := range slices.Compact(slices.Sorted(strings.FieldsSeq(table.Unmodelled))) {
		refused = append(refused, shownKey(key))
	}
	if table.Open {
		refused = append(refused, "anything else")
	}
	if len(modelled)+len(refused) > 0 {
		fmt.Fprintf(p, "| `%s` | %s | %s |\n", path, strings.Join(slices.Compact(modelled), ", "), strings.Join(refused, ", "))
	}
	for _, member := range members {
		if member.Object != nil && member.Key != "constructor" {
			p.rows(strings.TrimPrefix(path+"."+semantics.FunctionName(member.Key), "globalThis."), member.Object)
		}
	}
}

func shownKey(key string) string {
	name := semantics.FunctionName(key)
	if strings.Contains(name, "`") {
		return "`` " + name + " ``"
	}
	return "`" + name + "`"
}
