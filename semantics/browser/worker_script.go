package browser

import (
	"errors"
	"fmt"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/ir"
)

// Scripts is the code of a program's workers. It is compiled into the program
// when a run first needs it, so that every run finds it in the same place.
type Scripts struct {
	// Load, if set, returns the file that a page names, as in new Worker("worker.js").
	Load func(name string) ([]byte, error)

	compiled    map[scriptKey]*ir.Function
	urls, blobs map[string]string // an object URL for each text, and the reverse
}

type scriptKey struct {
	url    string
	module bool
	site   lang.Span
}

var (
	blobClass     = &semantics.Builtin{Name: "Blob"}
	blobPrototype = &semantics.Builtin{Name: "Blob.prototype", Unmodelled: "size type slice stream text arrayBuffer bytes"}
	urlClass      = &semantics.Builtin{Name: "URL", Length: 1, Unmodelled: "prototype parse canParse"}
	fileURL       = &semantics.Builtin{Name: "URL", Open: true} // its slot is the name of a file
)

func init() {
	blobClass.Construct = func(m *machine, c call) value {
		text := semantics.String("")
		if !c.Arg(0).IsUndefined() {
			m.Iterate(c.Arg(0), func(part value) {
				if blob := part.Branded(blobClass); blob != nil {
					part = m.Slot(blob, 0)
				}
				text = m.Concat(text, semantics.Text(m.ToText(part)))
			})
		}
		return semantics.NewBranded(blobClass, m.ProtoFor(c.NewTarget, blobPrototype), text).Value()
	}
	hosting.DefineClass(blobClass, blobPrototype)
	urlClass.Construct = func(m *machine, c call) value {
		if c.Arg(1) != hosting.UnknownText("url") {
			m.Refuse("a URL that is not relative to import.meta.url")
		}
		return hosting.Instance(m, fileURL, semantics.String(m.ToString(c.Arg(0))))
	}
	urlClass.Add(semantics.Method("revokeObjectURL", 1, doNothing.Call), semantics.Method("createObjectURL", 1, func(m *machine, c call) value {
		blob := c.Arg(0).Branded(blobClass)
		if blob == nil {
			throwTypeError(m)
		}
		return hostOf(m).options.Scripts.urlFor(m.ToString(m.Slot(blob, 0)))
	}))
}

// workerScript returns a function that runs the script of a new worker.
func (h *Host) workerScript(m *machine, url, options value) value {
	if file := url.Branded(fileURL); file != nil {
		url = m.Slot(file, 0)
	}
	scripts := h.options.Scripts
	key := scriptKey{m.ToText(url), hosting.Option(m, options, "type") == semantics.String("module"), m.Span()}
	if scripts.compiled[key] == nil {
		if scripts.compiled == nil {
			scripts.compiled = map[scriptKey]*ir.Function{}
		}
		scripts.compiled[key] = compileWorker(m, scripts.read(m, key.url), key.module)
	}
	return semantics.NewClosure(scripts.compiled[key], m.Intrinsic(semantics.FunctionPrototype), nil).Value()
}

// urlFor returns an object URL. To the program it is a placeholder, whose label numbers the text.
func (s *Scripts) urlFor(text string) value {
	url, known := s.urls[text]
	if !known {
		if s.urls == nil {
			s.urls, s.blobs = map[string]string{}, map[string]string{}
		}
		url = "blob:" + semantics.Placeholder(fmt.Sprint("url ", len(s.urls)+1))
		s.urls[text], s.blobs[url] = url, text
	}
	return semantics.Text(url)
}

func (s *Scripts) read(m *machine, url string) *lang.Source {
	if text, ok := s.blobs[url]; ok {
		return &lang.Source{Name: "the worker's Blob", Text: text}
	}
	name := m.ToString(semantics.Text(url))
	var source *lang.Source
	data, err := []byte(nil), errors.New("the program has no folder")
	if s.Load != nil {
		data, err = s.Load(name)
	}
	if err == nil {
		source, err = lang.Decode(name, data)
	}
	if err != nil {
		panic(&lang.Diagnostic{Kind: lang.Input, Span: m.Span(), Message: fmt.Sprintf("cannot read the worker %.80q: %v", name, err),
			Help: "keep its file beside the program, or make it from a Blob"})
	}
	return source
}

// compileWorker adds a script to the program. Its code is placed where the program
// spells it out, or else at the call that starts it.
func compileWorker(m *machine, source *lang.Source, module bool) *ir.Function {
	goal := lang.CommonJS
	if module {
		goal = lang.Module
	}
	site, at := m.Span(), int32(strings.Index(m.Source.Text, source.Text))
	var main *ir.Function
	syntax, err := lang.Parse(source, goal)
	if err == nil {
		main, err = m.Program.AddScript(syntax, func(span lang.Span) (lang.Span, bool) {
			if at < 0 {
				return site, false
			}
			return lang.Span{Start: at + span.Start, End: at + span.End}, true
		})
	}
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok {
		panic(&lang.Diagnostic{Kind: d.Kind, Span: site, Help: d.Help,
			Message: fmt.Sprintf("line %d of %s: %s", source.Position(d.Span.Start).Line, source.Name, d.Message)})
	}
	return main
}
