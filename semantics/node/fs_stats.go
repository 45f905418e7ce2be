package node

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

var ruleFileKind = rule("file-kind",
	"What is at a path cannot be known: it may be a file, a folder or something else.", "lib/internal/fs/utils.js, StatsBase")

// What a Stats object describes. Its one slot is undefined until the program asks.
const (
	aFile = iota
	aFolder
	somethingElse
	fileKinds
)

var (
	statsPrototype = &semantics.Builtin{Name: "Stats.prototype", Open: true}
	folderListing  = hosting.UnknownObjects("file names")
)

func init() {
	is := func(kind int) semantics.Native {
		return func(m *machine, c call) value {
			stats := receiver(m, c, statsPrototype)
			if m.Slot(stats, 0).IsUndefined() {
				m.SetSlot(stats, 0, semantics.Int(hosting.ChooseAmong(m, ruleFileKind, fileKinds, func(choice int) (lang.Span, string) {
					return m.Span(), "the path names " + [fileKinds]string{"a file", "a folder", "something else"}[choice]
				})))
			}
			return semantics.Bool(m.Slot(stats, 0).Int() == kind)
		}
	}
	statsPrototype.Add(semantics.Method("isFile", 0, is(aFile)), semantics.Method("isDirectory", 0, is(aFolder)))
	for _, key := range []string{"size", "mode", "atimeMs", "mtimeMs", "ctimeMs", "birthtimeMs"} {
		statsPrototype.Add(semantics.Getter(key, hosting.GetUnknownNumber))
	}
	(&semantics.Builtin{Name: "Stats", Construct: illegalConstructor}).Constructs(statsPrototype)
	console.Register(statsPrototype, console.Unknown("fields"))
}

func newStats(m *machine, r *fileRequest) value {
	switch r.path[0].Str() {
	case ownFile:
		return hosting.Instance(m, statsPrototype, semantics.Int(aFile))
	case ownDirectory:
		return hosting.Instance(m, statsPrototype, semantics.Int(aFolder))
	default:
		return hosting.Instance(m, statsPrototype, semantics.Undefined)
	}
}
