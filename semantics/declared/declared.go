// Package declared is declared I/O, which stands in for functions that a program calls but does not define.
//
// A comment such as `// orderchk: io db.query`, or an option, names a function. A call of it
// completes at any later time, through a callback or a promise, and may fail. Nothing is known
// of its result, so a test of what is inside goes both ways (data.go). A name that is neither
// defined nor declared throws, and the error remembers enough to suggest a declaration (undeclared.go).
package declared

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	call    = semantics.Call
)

// A Host is a runtime that can do I/O.
type Host interface {
	// Submit starts I/O that ends at any later time, and then calls f.
	Submit(m *machine, f value, args ...value)
	// Fails reports whether the I/O that what describes fails, and branches if it may.
	Fails(m *machine, what string) bool
}

// Rule is how declared I/O is ordered.
var Rule = &semantics.Rule{
	Name: "declared-io", Source: "docs/node-api.md",
	Summary: "A function declared as I/O completes at any later time, in any order with other I/O.",
}

// Read returns the globals that a program's comments declare, along with the named
// functions that take a callback and that return a promise.
func Read(text string, callbacks, promises []string) []semantics.Member {
	all := commentDeclarations(text)
	for _, name := range callbacks {
		all = append(all, declaration{name: name})
	}
	for _, name := range promises {
		all = append(all, declaration{name: name, promise: true})
	}
	var top semantics.Builtin
	for _, d := range all {
		d.addTo(&top)
	}
	return top.Members
}

// ModuleRoot returns the name by which a module is declared: db for ./lib/db.js.
func ModuleRoot(specifier string) string {
	name, _, _ := strings.Cut(path.Base(specifier), ".")
	if !isDeclarable(name) {
		return "name"
	}
	return name
}

// A declaration names one function.
type declaration struct {
	name    string
	promise bool
	span    lang.Span // of its comment, if it has one
}

// A Directive is a comment on a line of its own, like `// orderchk: io a.b` or `<!-- orderchk: user click #b -->`.
type Directive struct {
	Verb, Rest string
	Span       lang.Span
}

// Directives returns those in a program's text.
func Directives(text string) []Directive {
	if !strings.Contains(text, "orderchk:") {
		return nil
	}
	var found []Directive
	var end int
	for line := range strings.Lines(text) {
		end += len(line)
		start := end - len(strings.TrimLeftFunc(line, unicode.IsSpace))
		line = strings.TrimSpace(line)
		comment, isComment := strings.CutPrefix(line, "//")
		if markup, isMarkup := strings.CutPrefix(line, "<!--"); isMarkup {
			comment, isComment = strings.CutSuffix(markup, "-->")
		}
		if directive, isOurs := strings.CutPrefix(strings.TrimSpace(comment), "orderchk:"); isComment && isOurs {
			verb, rest, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(directive, "\t", " ")), " ")
			found = append(found, Directive{verb, rest, lang.Span{Start: int32(start), End: int32(start + len(line))}})
		}
	}
	return found
}

// commentDeclarations finds the lines like `// orderchk: io a.b, c`.
func commentDeclarations(text string) []declaration {
	var found []declaration
	for _, d := range Directives(text) {
		names := strings.Fields(strings.ReplaceAll(d.Rest, ",", " "))
		switch {
		case d.Verb == "user" || d.Verb == "html": // the browser's
		case len(names) == 0 || d.Verb != "io" && d.Verb != "io-promise":
			rejectDeclaration(d.Span, "this comment declares nothing")
		default:
			for _, name := range names {
				found = append(found, declaration{name, d.Verb == "io-promise", d.Span})
			}
		}
	}
	return found
}

func rejectDeclaration(span lang.Span, message string) {
	panic(&lang.Diagnostic{Kind: lang.Input, Span: span, Message: message,
		Help: "a declaration looks like `// orderchk: io $.ajax, db.query` or `// orderchk: io-promise copyFile`"})
}

// isDeclarable reports whether part is an identifier or the name of a package.
func isDeclarable(part string) bool {
	return part != "" && !strings.ContainsFunc(part, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("$_-", r)
	})
}

// addTo adds the function to the tree of objects under top.
func (d declaration) addTo(top *semantics.Builtin) {
	const longestName = 200
	owner, end := top, -1
	for part := range strings.SplitSeq(d.name, ".") {
		if !isDeclarable(part) || len(d.name) > longestName {
			rejectDeclaration(d.span, fmt.Sprintf("%.40q is not the name of a function", d.name))
		}
		end += 1 + len(part)
		i := slices.IndexFunc(owner.Members, func(member semantics.Member) bool { return member.Key == part })
		if i < 0 {
			i = len(owner.Members)
			owner.Add(semantics.Link(part, &semantics.Builtin{Name: d.name[:end], Open: true}))
		}
		owner = owner.Members[i].Object
	}
	owner.Call = startDeclaredCallback
	if d.promise {
		owner.Call = startDeclaredPromise
	}
}

var (
	declaredResult         = hosting.UnknownObjects("result")
	declaredErrorPrototype = &semantics.Builtin{Name: "<error>", Proto: semantics.ErrorPrototype, Open: true}
	// These take the function's name, and then what waits for it.
	finishErrorFirst = &semantics.Builtin{Call: completeErrorFirst}
	finishByOptions  = &semantics.Builtin{Call: completeByOptions}
)

func init() {
	declaredErrorPrototype.Add(hosting.Field("name", hosting.UnknownText("name")))
	console.Register(declaredErrorPrototype, hosting.PrintsAs("error"))
}

func startDeclared(m *machine, c call, finish *semantics.Builtin, waiters ...value) {
	m.Fire(Rule)
	name := semantics.String(c.Callee.Template().Name)
	m.Host.(Host).Submit(m, m.Intrinsic(finish).Value(), append([]value{name}, waiters...)...)
}

func startDeclaredPromise(m *machine, c call) value {
	promise := m.NewPromise().Value()
	startDeclared(m, c, finishErrorFirst, promise)
	return promise
}

// startDeclaredCallback finds the callbacks of a call: its last function, or else the handlers in an options object.
func startDeclaredCallback(m *machine, c call) value {
	for _, arg := range slices.Backward(c.Args) {
		if !arg.IsCallable() {
			continue
		}
		if takesResultFirst(m, arg) {
			startDeclared(m, c, finishByOptions, arg)
		} else {
			startDeclared(m, c, finishErrorFirst, arg)
		}
		return hosting.Instance(m, declaredResult)
	}
	for _, arg := range slices.Backward(c.Args) {
		if arg.As(semantics.ClassObject) == nil {
			continue
		}
		handlers := []value{m.Get(arg, "success"), m.Get(arg, "error"), m.Get(arg, "complete")}
		if !handlers[1].IsCallable() {
			handlers[1] = m.Get(arg, "fail")
		}
		if slices.ContainsFunc(handlers, value.IsCallable) {
			startDeclared(m, c, finishByOptions, handlers...)
			return hosting.Instance(m, declaredResult)
		}
	}
	name := c.Callee.Template().Name
	m.RefuseWithHelp(name+" is declared as I/O with a callback, but this call has none",
		"if it returns a promise, declare it with `// orderchk: io-promise "+name+"`")
	return semantics.Undefined
}

// takesResultFirst tells $.get(url, data => ...) from db.query(sql, err => ...) by the name of a lone parameter.
func takesResultFirst(m *machine, callback value) bool {
	code := callback.Object().Code()
	if code == nil || code.Length != 1 {
		return false
	}
	head, _, _ := strings.Cut(m.Source.Slice(code.Span), "=>")
	head, _, _ = strings.Cut(head, ")")
	parameter := strings.ToLower(strings.TrimSpace(strings.TrimPrefix(head[strings.Index(head, "(")+1:], "async ")))
	return parameter != "e" && parameter != "er" && !strings.Contains(parameter, "err")
}

func declaredError(m *machine) value {
	return m.NewError(m.Intrinsic(declaredErrorPrototype), hosting.UnknownLines("message")).Value()
}

func completeErrorFirst(m *machine, c call) value {
	switch name, waiter := c.Arg(0).Str(), c.Arg(1); {
	case hosting.IgnoresArguments(waiter):
		hosting.Reply(m, waiter)
	case m.Host.(Host).Fails(m, name):
		hosting.ReplyError(m, waiter, declaredError(m))
	default:
		hosting.Reply(m, waiter, hosting.Instance(m, declaredResult))
	}
	return semantics.Undefined
}

// completeByOptions calls success or error, and then complete, as jQuery does.
func completeByOptions(m *machine, c call) value {
	handler, result := c.Arg(1), hosting.Instance(m, declaredResult)
	if m.Host.(Host).Fails(m, c.Arg(0).Str()) {
		handler = c.Arg(2)
	}
	for _, f := range []value{handler, c.Arg(3)} {
		if f.IsCallable() {
			m.Call(f, semantics.Undefined, result, result, result)
		}
	}
	return semantics.Undefined
}
