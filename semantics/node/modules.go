package node

import (
	"fmt"
	"strings"
	"sync"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// unmodelledModules are Node's other modules, without what follows a slash.
const unmodelledModules = "assert async_hooks child_process cluster constants dgram diagnostics_channel domain ffi http " +
	"http2 https inspector module net os path punycode querystring readline repl sea sqlite stream string_decoder sys " +
	"test tls trace_events tty util v8 vm wasi zlib"

// A module is what require gives for a name, and what import does.
type module struct {
	name      string
	exports   *semantics.Builtin
	namespace func() *semantics.Builtin
}

var modules []module

func newModule(name string, exports *semantics.Builtin) module {
	return module{name, exports, sync.OnceValue(func() *semantics.Builtin {
		namespace := &semantics.Builtin{Name: exports.Name, Proto: exports, Open: true}
		namespace.Add(semantics.Member{Key: "default", Attrs: semantics.Enumerable, Object: exports}, semantics.Tag("Module"))
		return namespace
	})}
}

// provide makes exports one of Node's modules, and adds members to it.
func provide(name string, exports *semantics.Builtin, members ...semantics.Member) {
	exports.Add(hosting.Listed(members...)...)
	modules = append(modules, newModule(name, exports))
}

// The program's own path is a placeholder, so that an answer holds wherever the file is kept.
const (
	ownFile      = semantics.PlaceholderOpen + "filename" + semantics.PlaceholderClose
	ownDirectory = semantics.PlaceholderOpen + "dirname" + semantics.PlaceholderClose
	ownURL       = "file://" + semantics.PlaceholderOpen + "url" + semantics.PlaceholderClose
)

var (
	requireFunction = &semantics.Builtin{Name: "require", Length: 1, Unmodelled: "resolve extensions cache"}
	mainModule      = &semantics.Builtin{Name: "module", Open: true}
	mainExports     = &semantics.Builtin{Name: "exports"}
	importMeta      = &semantics.Builtin{Name: "import.meta", Unmodelled: "resolve main"}
)

func init() {
	requireFunction.Call = func(m *machine, c call) value {
		validateType(m, c.Arg(0), "id", "string")
		return m.Intrinsic(hostOf(m).findModule(m, m.ToString(c.Arg(0))).exports).Value()
	}
	requireFunction.Add(hosting.Listed(semantics.Link("main", mainModule))...)
	filename, dirname := semantics.Text(ownFile), semantics.Text(ownDirectory)
	mainModule.Add(hosting.Listed(
		hosting.Field("id", semantics.String(".")), hosting.Field("path", dirname), semantics.Link("exports", mainExports), hosting.Field("filename", filename),
	)...)
	console.Register(mainExports, func(*machine, *object) console.Shape { return console.Shape{} })
	importMeta.Add(hosting.Field("dirname", dirname), hosting.Field("filename", filename), hosting.Field("url", semantics.Text(ownURL)))

	provide("url", &semantics.Builtin{Name: "url", Open: true}, semantics.Method("fileURLToPath", 1, func(m *machine, c call) value {
		if c.Arg(0) != semantics.Text(ownURL) {
			m.Refuse("url.fileURLToPath of anything but import.meta.url")
		}
		return filename
	}))
	provide("perf_hooks", &semantics.Builtin{Name: "perf_hooks", Open: true}, semantics.Link("performance", timing.Performance))
}

// runMain runs the top level, in the wrapper of lib/internal/modules/cjs/loader.js unless it is an ES module.
func (h *Host) runMain(m *machine) value {
	h.declare(m)
	if m.Program.Module {
		return m.RunMain(semantics.Undefined)
	}
	exports := m.Intrinsic(mainExports).Value()
	return m.RunMain(exports, exports, m.Intrinsic(requireFunction).Value(), m.Intrinsic(mainModule).Value(),
		semantics.Text(ownFile), semantics.Text(ownDirectory))
}

// Import returns the namespace object of a module.
func (h *Host) Import(m *machine, specifier string) value {
	return m.Intrinsic(h.findModule(m, specifier).namespace()).Value()
}

// ImportMeta returns import.meta.
func (h *Host) ImportMeta(m *machine) value { return m.Intrinsic(importMeta).Value() }

func (h *Host) findModule(m *machine, specifier string) module {
	name, prefixed := strings.CutPrefix(specifier, "node:")
	for _, known := range modules {
		if known.name == name {
			return known
		}
	}
	if root, ok := h.declared.module(name); ok {
		return root
	}
	problem := "the package %q is not part of the program"
	if family, _, _ := strings.Cut(name, "/"); prefixed || semantics.HasWord(unmodelledModules, family) {
		problem = "the module %q is not modelled"
	} else if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "/") {
		problem = "the file %q is not part of the program"
	}
	m.RefuseWithHelp(fmt.Sprintf(problem, specifier), declared.Help(declared.ModuleRoot(name)+".someFunction"))
	return module{}
}
