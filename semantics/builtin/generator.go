package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	defineFunctionKind("GeneratorFunction", js.GeneratorFunctionPrototype, js.GeneratorPrototype)
	defineFunctionKind("AsyncGeneratorFunction", js.AsyncGeneratorFunctionPrototype, js.AsyncGeneratorPrototype)
	defineFunctionKind("AsyncFunction", js.AsyncFunctionPrototype, nil)
	for _, r := range [...]js.Request{js.RequestNext, js.RequestReturn, js.RequestThrow} {
		js.GeneratorPrototype.Add(js.Method(string(r), 1, func(m *js.Machine, c js.Call) js.Value {
			return m.ResumeGenerator(c.This, r, c.Arg(0))
		}))
		js.AsyncGeneratorPrototype.Add(js.Method(string(r), 1, func(m *js.Machine, c js.Call) js.Value {
			return m.ResumeAsyncGenerator(c.This, r, c.Arg(0))
		}))
	}
	js.GeneratorPrototype.Add(js.Tag("Generator"))
	js.AsyncGeneratorPrototype.Add(js.Tag("AsyncGenerator"))
	js.AsyncIteratorPrototype.Add(js.Method(js.SymbolAsyncIterator, 0, returnThis))
}

// defineFunctionKind links the prototype of one kind of function to its constructor,
// which is not a global, and to the prototype of what such functions return, if any.
func defineFunctionKind(name string, prototype, instances *js.Builtin) {
	refuse := func(m *js.Machine, _ js.Call) js.Value {
		m.Refuse("the " + name + " constructor")
		return js.Undefined
	}
	constructor := &js.Builtin{Name: name, Length: 1, Call: refuse, Construct: refuse, Proto: functionConstructor}
	constructor.Add(js.Member{Key: "prototype", Object: prototype})
	if instances != nil {
		prototype.Add(js.Member{Key: "prototype", Attrs: js.Configurable, Object: instances})
		instances.Add(js.Member{Key: "constructor", Attrs: js.Configurable, Object: prototype})
	}
	prototype.Add(js.Member{Key: "constructor", Attrs: js.Configurable, Object: constructor}, js.Tag(name))
}
