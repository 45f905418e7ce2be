package browser

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// The document, and the DOM's share of the global object.

var documentPrototype = &semantics.Builtin{Name: "Document.prototype", Proto: nodePrototype, Unmodelled: unmodelledOfDocument}

// document returns the document, which is made on first use. That of a bare script has a head and a body.
func document(m *machine) *object {
	if made := pageField(m, pageDocument).Object(); made != nil {
		return made
	}
	made := newNode(m, documentPrototype, documentName, semantics.Undefined)
	setPageField(m, pageDocument, made.Value())
	if !hostOf(m).options.Page.isMarkup() {
		root := newElement(m, "html")
		relink(m, made, []value{root.Value()}, nil, nil)
		relink(m, root, []value{newElement(m, "head").Value(), newElement(m, "body").Value()}, nil, nil)
	}
	return made
}

// documentListens is listens for the document, without making it.
func documentListens(m *machine, name string) bool {
	made := pageField(m, pageDocument).Object()
	return made != nil && listens(m, made, name)
}

func rootOf(m *machine) *object { return nodeAt(childElements(m, document(m)), 0) }

// partOf returns the head or the body, or nil before the parser has reached it.
func partOf(m *machine, tag string) *object {
	if root := rootOf(m); root != nil {
		for _, child := range childrenOf(root) {
			if nameOf(child.Object()) == tag {
				return child.Object()
			}
		}
	}
	return nil
}

func bodyOf(m *machine) *object {
	body := partOf(m, "body")
	if body == nil {
		m.Refuse("a page without a body")
	}
	return body
}

func elementByID(m *machine, this *object, c call) value {
	id := m.ToString(c.Arg(0))
	if id == "" {
		return semantics.Null
	}
	return orNull(nodeAt(lookUp(m, this, idSelector(id)), 0))
}

func idSelector(id string) selectors {
	return selectors{{{attributes: []attributeTest{{name: "id", text: id}}}}}
}

// namedElement returns the element that a global name stands for, if nothing else has that name:
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object.
func namedElement(m *machine, _ *object, name string) (value, bool) {
	made := pageField(m, pageDocument).Object()
	if made == nil || hostOf(m).inWorker() {
		return semantics.Undefined, false
	}
	found := descendants(m, made, func(node *object) bool {
		return isElement(node) && (attributeOf(node, "id") == semantics.String(name) ||
			attributeOf(node, "name") == semantics.String(name) && semantics.HasWord("embed form img object", nameOf(node)))
	})
	if len(found) > 1 {
		m.Refuse("a global name that several elements have")
	}
	return nodeAt(found, 0).Value(), len(found) > 0
}

// namedElements is the prototype of the window.
var namedElements = &semantics.Builtin{Name: "WindowProperties", Proto: eventTargetPrototype}

func init() {
	doc := idl{documentPrototype}
	part := func(tag string) semantics.Member {
		return doc.getter(tag, func(m *machine, _ *object) value { return orNull(partOf(m, tag)) })
	}
	create := func(key string, length int, f func(m *machine, text string) *object) semantics.Member {
		return doc.method(key, length, func(m *machine, _ *object, c call) value { return f(m, m.ToText(c.Arg(0))).Value() })
	}
	namedElements.Exotic = &semantics.Exotic{Get: namedElement}
	nodeClasses = append(nodeClasses, defineAbstract(documentPrototype, slices.Concat(
		parentNodeMembers(doc), searchMembers(doc), eventHandlers(elementEvents+" readystatechange"), []semantics.Member{
			part("head"), part("body"),
			doc.getter("documentElement", func(m *machine, _ *object) value { return orNull(rootOf(m)) }),
			doc.getter("defaultView", func(m *machine, _ *object) value { return m.Global().Value() }),
			doc.getter("readyState", func(m *machine, _ *object) value { return semantics.String(hostOf(m).readyState(m)) }),
			semantics.Constant("hidden", semantics.False), semantics.Constant("visibilityState", semantics.String("visible")),
			doc.method("getElementById", 1, elementByID), doc.method("createEvent", 1, createEvent),
			create("createTextNode", 1, newText), create("createComment", 1, newComment),
			create("createDocumentFragment", 0, func(m *machine, _ string) *object { return newFragment(m) }),
			create("createElement", 1, func(m *machine, text string) *object {
				tag := attributeName(m, semantics.Text(text))
				rememberNames(m, "tag", semantics.String(tag))
				return newElement(m, tag)
			}),
		})...))
}

// domGlobals returns the members that the DOM and the network add to a window, or to a worker's global object.
func domGlobals(worker bool) []semantics.Member {
	classes := []*semantics.Builtin{eventTargetClass, abortControllerClass, abortSignalClass, requestClass, web.Response, web.Headers}
	members := []semantics.Member{semantics.Link("fetch", web.Fetch), semantics.Link(declareSharedKey, declareShared)}
	for _, e := range eventInterfaces {
		if !worker || e.name != "UIEvent" && e.parent != "UIEvent" {
			classes = append(classes, e.class)
		}
	}
	if !worker {
		classes = append(classes, nodeClasses...)
		members = append(slices.Concat(members, eventHandlers(userEvents+" load pageshow")),
			semantics.Getter("document", func(m *machine, _ call) value { return document(m).Value() }),
			hosting.Accessor("event", func(m *machine, _ call) value { return pageField(m, pageEvent) }, replaceEvent))
	}
	for _, class := range classes {
		members = append(members, semantics.Link(class.Name, class))
	}
	return members
}

// replaceEvent is the setter of window.event, which is [Replaceable].
func replaceEvent(m *machine, c call) value {
	hosting.Assign(m, m.Global(), "event", c.Arg(0))
	return semantics.Undefined
}
