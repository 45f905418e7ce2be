package console

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

const firstFrame = "\n    at"

func (p *printer) isError(o *semantics.Object) bool {
	if o.Class() == semantics.ClassError {
		return true
	}
	for proto := o.Proto(); proto != nil; proto = proto.Proto() {
		if proto == p.m.Intrinsic(semantics.ErrorPrototype) {
			return true
		}
	}
	return false
}

// errorForm follows formatError.
func (p *printer) errorForm(f *form, o *semantics.Object, id identity) {
	m, err := p.m, o.Value()
	var stack, message, name, errors semantics.Value
	_, threw := m.Try(func() {
		if stack = m.Get(err, "stack"); stack.IsNullish() || stack == semantics.String("") {
			stack = semantics.Text(m.ErrorHeader(err))
		}
		message, name, errors = m.Get(err, "message"), m.Get(err, "name"), m.Get(err, "errors")
	})
	if name.IsNullish() {
		name = semantics.String("Error")
	}
	if threw || id.nullPrototype || !isKnown(id.constructor) || !isString(stack) || name.Kind() != semantics.KindString {
		f.whole = semantics.Passage("error")
		return
	}
	f.base = p.indented(bracketStack(p.nameStack(stack.Str(), name.Str(), id), message.Str()))
	if !p.ShowHidden && !dropRepeatedKeys(f, stack.Str(), message, name) {
		f.whole = semantics.Passage("error")
		return
	}
	for _, key := range [...]string{"cause", "errors"} {
		_, own := m.OwnProperty(o, key)
		if own && !slices.Contains(f.keys, key) && (key == "cause" || errors.As(semantics.ClassArray) != nil) {
			f.keys = append(f.keys, key)
		}
	}
}

// dropRepeatedKeys leaves out the properties that the stack shows. It reports false if that depends on a placeholder.
func dropRepeatedKeys(f *form, stack string, message, name semantics.Value) bool {
	known := true
	f.keys = slices.DeleteFunc(f.keys, func(key string) bool {
		v := message
		switch key {
		case "message":
		case "name":
			v = name
		default:
			return key == "stack"
		}
		inPart := func(part string) bool { return strings.Contains(part, v.Str()) }
		shown := !isString(v) || slices.ContainsFunc(semantics.KnownParts(stack), inPart) || !isKnown(v.Str()) && inPart(stack)
		known = known && (shown || isKnown(stack+v.Str()))
		return shown
	})
	return known
}

// nameStack follows improveStack: it adds the class of the error to a name that it has only inherited.
func (p *printer) nameStack(stack, name string, id identity) string {
	rest, startsWithName := strings.CutPrefix(stack, name)
	nameEnds := rest == "" || rest[0] == ':' || rest[0] == '\n' || rest == string(semantics.MaybeFrames)
	if !startsWithName || !nameEnds || !strings.HasSuffix(name, "Error") {
		return stack
	}
	class := strings.TrimSuffix(p.prefix(id, "", ""), " ")
	if strings.Contains(class, name) {
		return class + rest
	}
	return class + " [" + name + "]" + rest
}

// bracketStack puts a stack that has no frames in brackets.
func bracketStack(stack, message string) string {
	headerEnd := 0
	if i := strings.Index(stack, message); i > 0 {
		headerEnd = i + len(message)
	}
	between, frames, hasFrames := strings.Cut(stack[headerEnd:], firstFrame)
	switch {
	case !hasFrames && isKnown(between):
		return "[" + stack + "]"
	case !hasFrames:
		if !strings.HasSuffix(stack, semantics.PlaceholderClose) {
			stack += string(semantics.MaybeFrames)
		}
		return semantics.Placeholder("bracket") + stack
	case strings.Count(frames, "\n") >= 3:
		// The program wrote these frames, and Node may fold those that repeat.
		return stack[:headerEnd] + between + firstFrame + string(semantics.MaybeFrames)
	default:
		return stack
	}
}
