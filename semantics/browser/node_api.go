package browser

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// The members of Node and its mixins: https://dom.spec.whatwg.org/#nodes.

var (
	nodePrototype     = &semantics.Builtin{Name: "Node.prototype", Proto: eventTargetPrototype, Unmodelled: unmodelledOfNode}
	dataPrototype     = &semantics.Builtin{Name: "CharacterData.prototype", Proto: nodePrototype, Unmodelled: "substringData insertData deleteData replaceData"}
	textPrototype     = &semantics.Builtin{Name: "Text.prototype", Proto: dataPrototype, Unmodelled: "wholeText assignedSlot splitText"}
	commentPrototype  = &semantics.Builtin{Name: "Comment.prototype", Proto: dataPrototype}
	fragmentPrototype = &semantics.Builtin{Name: "DocumentFragment.prototype", Proto: nodePrototype, Unmodelled: "getElementById moveBefore"}

	// nodeClasses holds the constructors of the tree's interfaces.
	nodeClasses []*semantics.Builtin
)

func init() {
	node, data := idl{nodePrototype}, idl{dataPrototype}
	types := slices.Concat(constants(1, "ELEMENT_NODE", "ATTRIBUTE_NODE", "TEXT_NODE"),
		constants(8, "COMMENT_NODE", "DOCUMENT_NODE", "DOCUMENT_TYPE_NODE", "DOCUMENT_FRAGMENT_NODE"))
	nodeClass := defineAbstract(nodePrototype, slices.Concat(types, nodeGetters(node), nodeMethods(node))...)
	nodeClass.Unmodelled = unmodelledOfNode
	nodeClass.Add(types...)
	nodeClasses = append(nodeClasses, nodeClass,
		defineAbstract(dataPrototype, append(childNodeMembers(data),
			data.accessor("data", textOf, func(m *machine, this *object, v value) { setText(m, this, textOrEmpty(m, v)) }),
			data.getter("length", func(m *machine, this *object) value { return m.Get(textOf(m, this), "length") }),
			data.action("appendData", 1, func(m *machine, this *object, c call) {
				setText(m, this, m.Concat(textOf(m, this), semantics.Text(m.ToText(c.Arg(0)))).Str())
			}))...),
		defineAbstract(textPrototype), defineAbstract(commentPrototype),
		defineAbstract(fragmentPrototype, parentNodeMembers(idl{fragmentPrototype})...))
}

// textOrEmpty converts v as LegacyNullToEmptyString does.
func textOrEmpty(m *machine, v value) string {
	if v == semantics.Null {
		return ""
	}
	return m.ToText(v)
}

func nodeArgument(m *machine, v value) *object { return required(m, targetAs(v, nodePrototype)) }

func optionalNode(m *machine, v value) *object {
	if v.IsNullish() {
		return nil
	}
	return nodeArgument(m, v)
}

func siblingGetter(i idl, key string, step int, match func(*object) bool) semantics.Member {
	return i.getter(key, func(m *machine, this *object) value { return orNull(sibling(m, this, step, match)) })
}

func shownName(_ *machine, node *object) value {
	if isElement(node) {
		return semantics.String(strings.ToUpper(nameOf(node)))
	}
	return semantics.String(nameOf(node))
}

// listedChildren is childrenOf for the program, which would expect a doctype among those of the document.
func listedChildren(m *machine, node *object) []value {
	if nameOf(node) == documentName {
		m.Refuse("the child nodes of the document")
	}
	return childrenOf(node)
}

func nodeGetters(node idl) []semantics.Member {
	// text is an accessor for the text of the nodes that satisfy has, and null for others.
	text := func(key string, has func(*object) bool) semantics.Member {
		return node.accessor(key, func(m *machine, this *object) value {
			if !has(this) {
				return semantics.Null
			}
			return textOf(m, this)
		}, func(m *machine, this *object, v value) {
			if v.IsUndefined() {
				v = semantics.Null
			}
			if text := textOrEmpty(m, v); has(this) {
				setText(m, this, text)
			}
		})
	}
	return []semantics.Member{
		node.getter("nodeName", shownName),
		node.getter("nodeType", func(_ *machine, this *object) value {
			return semantics.Int(max(1, map[string]int{textName: 3, commentName: 8, documentName: 9, fragmentName: 11}[nameOf(this)]))
		}),
		text("nodeValue", hasData),
		text("textContent", func(this *object) bool { return nameOf(this) != documentName }),
		node.getter("isConnected", func(_ *machine, this *object) value { return semantics.Bool(isConnected(this)) }),
		node.getter("ownerDocument", func(m *machine, this *object) value {
			if nameOf(this) == documentName {
				return semantics.Null
			}
			return document(m).Value()
		}),
		node.getter("parentNode", func(_ *machine, this *object) value { return orNull(parentOf(this)) }),
		node.getter("parentElement", func(_ *machine, this *object) value {
			if !isElement(parentOf(this)) {
				return semantics.Null
			}
			return parentOf(this).Value()
		}),
		node.getter("childNodes", func(m *machine, this *object) value { return viewOf(m, this, childNodesBrand, nodeListPrototype) }),
		node.getter("firstChild", func(m *machine, this *object) value { return orNull(nodeAt(listedChildren(m, this), 0)) }),
		node.getter("lastChild", func(_ *machine, this *object) value { return orNull(nodeAt(childrenOf(this), len(childrenOf(this))-1)) }),
		siblingGetter(node, "previousSibling", -1, anyNode), siblingGetter(node, "nextSibling", 1, anyNode),
	}
}

func nodeMethods(node idl) []semantics.Member {
	return []semantics.Member{
		node.method("hasChildNodes", 0, func(_ *machine, this *object, _ call) value { return semantics.Bool(len(childrenOf(this)) > 0) }),
		node.method("contains", 1, func(m *machine, this *object, c call) value {
			return semantics.Bool(contains(this, optionalNode(m, c.Arg(0))))
		}),
		node.method("cloneNode", 0, func(m *machine, this *object, c call) value { return cloneNode(m, this, m.Truthy(c.Arg(0)), 0).Value() }),
		node.method("appendChild", 1, func(m *machine, this *object, c call) value {
			child := nodeArgument(m, c.Arg(0))
			insertBefore(m, this, child, nil)
			return child.Value()
		}),
		node.method("insertBefore", 2, func(m *machine, this *object, c call) value {
			child := nodeArgument(m, c.Arg(0))
			insertBefore(m, this, child, optionalNode(m, c.Arg(1)))
			return child.Value()
		}),
		node.method("replaceChild", 2, func(m *machine, this *object, c call) value {
			old := nodeArgument(m, c.Arg(1))
			replaceChild(m, this, nodeArgument(m, c.Arg(0)), old)
			return old.Value()
		}),
		node.method("removeChild", 1, func(m *machine, this *object, c call) value {
			child := nodeArgument(m, c.Arg(0))
			if parentOf(child) != this {
				throwException(m, "NotFoundError")
			}
			removeNode(m, child)
			return child.Value()
		}),
	}
}

// convertNodes is https://dom.spec.whatwg.org/#converting-nodes-into-a-node.
func convertNodes(m *machine, args []value) *object {
	nodes := make([]*object, len(args))
	for i, arg := range args {
		if nodes[i] = targetAs(arg, nodePrototype); nodes[i] == nil {
			nodes[i] = newText(m, m.ToText(arg))
		}
	}
	if len(nodes) == 1 {
		return nodes[0]
	}
	fragment := newFragment(m)
	for _, node := range nodes {
		insertBefore(m, fragment, node, nil)
	}
	return fragment
}

// parentNodeMembers is https://dom.spec.whatwg.org/#interface-parentnode.
func parentNodeMembers(i idl) []semantics.Member {
	return []semantics.Member{
		i.getter("children", func(m *machine, this *object) value { return viewOf(m, this, childElementsBrand, collectionPrototype) }),
		i.getter("childElementCount", func(m *machine, this *object) value { return semantics.Int(len(childElements(m, this))) }),
		i.getter("firstElementChild", func(m *machine, this *object) value { return orNull(nodeAt(childElements(m, this), 0)) }),
		i.getter("lastElementChild", func(m *machine, this *object) value {
			elements := childElements(m, this)
			return orNull(nodeAt(elements, len(elements)-1))
		}),
		i.action("append", 0, func(m *machine, this *object, c call) { insertBefore(m, this, convertNodes(m, c.Args), nil) }),
		i.action("prepend", 0, func(m *machine, this *object, c call) {
			node := convertNodes(m, c.Args)
			insertBefore(m, this, node, nodeAt(childrenOf(this), 0))
		}),
		i.action("replaceChildren", 0, func(m *machine, this *object, c call) {
			node := convertNodes(m, c.Args)
			replaceChildren(m, this, node)
		}),
		i.method("querySelector", 1, func(m *machine, this *object, c call) value {
			return orNull(nodeAt(lookUp(m, this, parseSelectors(m, m.ToString(c.Arg(0)))), 0))
		}),
		i.method("querySelectorAll", 1, func(m *machine, this *object, c call) value {
			return staticNodeList(m, lookUp(m, this, parseSelectors(m, m.ToString(c.Arg(0)))))
		}),
	}
}

// childNodeMembers is https://dom.spec.whatwg.org/#interface-childnode.
func childNodeMembers(i idl) []semantics.Member {
	// beside makes a method that places its arguments by the nearest sibling that is not one of them.
	beside := func(key string, step int, place func(m *machine, this, parent, node, viable *object)) semantics.Member {
		return i.action(key, 0, func(m *machine, this *object, c call) {
			if parent := parentOf(this); parent != nil {
				viable := sibling(m, this, step, func(o *object) bool { return !slices.Contains(c.Args, o.Value()) })
				place(m, this, parent, convertNodes(m, c.Args), viable)
			}
		})
	}
	return []semantics.Member{
		siblingGetter(i, "previousElementSibling", -1, isElement), siblingGetter(i, "nextElementSibling", 1, isElement),
		i.action("remove", 0, func(m *machine, this *object, _ call) { removeNode(m, this) }),
		beside("before", -1, func(m *machine, _, parent, node, viable *object) {
			next := nodeAt(childrenOf(parent), 0)
			if viable != nil {
				next = sibling(m, viable, 1, anyNode)
			}
			insertBefore(m, parent, node, next)
		}),
		beside("after", 1, func(m *machine, _, parent, node, viable *object) { insertBefore(m, parent, node, viable) }),
		beside("replaceWith", 1, func(m *machine, this, parent, node, viable *object) {
			if parentOf(this) == parent {
				replaceChild(m, parent, node, this)
			} else {
				insertBefore(m, parent, node, viable)
			}
		}),
	}
}
