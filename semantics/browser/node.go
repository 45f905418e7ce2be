package browser

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// The tree is https://dom.spec.whatwg.org/#trees, with the mutation algorithms of that standard.

// The slots of a node.
const (
	nodeName          = targetSlots + iota // a tag in lower case, or one of the names below
	nodeParent                             // undefined if it has none
	nodeChildren                           // an array; undefined while it has had none
	nodeData                               // the text of a text or a comment; for an element, a list of names and values
	nodeRegistrations                      // a list; see mutation.go
)

// The names of the nodes that are not elements.
const (
	textName     = "#text"
	commentName  = "#comment"
	documentName = "#document"
	fragmentName = "#document-fragment"
)

// maxNodeDepth is how deep a tree may be. Browsers flatten or crash on deeper ones.
const maxNodeDepth = 500

func newNode(m *machine, kind *semantics.Builtin, name string, data value) *object {
	m.Work(1)
	return newTarget(m, kind, semantics.String(name), semantics.Undefined, semantics.Undefined, data, semantics.Undefined)
}

func newText(m *machine, text string) *object {
	return newNode(m, textPrototype, textName, semantics.Text(text))
}

func newComment(m *machine, text string) *object {
	return newNode(m, commentPrototype, commentName, semantics.Text(text))
}

func newFragment(m *machine) *object {
	return newNode(m, fragmentPrototype, fragmentName, semantics.Undefined)
}

func nameOf(node *object) string    { return node.Slots()[nodeName].Str() }
func parentOf(node *object) *object { return node.Slots()[nodeParent].Object() }
func isElement(node *object) bool   { return node != nil && !strings.HasPrefix(nameOf(node), "#") }
func hasData(node *object) bool     { return nameOf(node) == textName || nameOf(node) == commentName }

// childrenOf returns the children of node, which are valid until the next change to them.
func childrenOf(node *object) []value {
	if children := node.Slots()[nodeChildren].Object(); children != nil {
		return children.Elems()
	}
	return nil
}

func childElements(m *machine, node *object) []value {
	m.Work(len(childrenOf(node)) >> 2)
	return slices.DeleteFunc(slices.Clone(childrenOf(node)), func(child value) bool { return !isElement(child.Object()) })
}

// nodeAt returns one of nodes, or nil.
func nodeAt(nodes []value, i int) *object {
	if i < 0 || i >= len(nodes) {
		return nil
	}
	return nodes[i].Object()
}

// positionOf returns the index of node among its siblings. It looks from the end, where most changes are.
func positionOf(m *machine, node *object) int {
	siblings := childrenOf(parentOf(node))
	i := len(siblings) - 1
	for ; siblings[i].Object() != node; i-- {
		m.Work(1)
	}
	return i
}

// sibling returns the nearest sibling that satisfies match, after node if step is 1 and before it if -1.
func sibling(m *machine, node *object, step int, match func(*object) bool) *object {
	if parentOf(node) == nil {
		return nil
	}
	for i := positionOf(m, node) + step; ; i += step {
		if found := nodeAt(childrenOf(parentOf(node)), i); found == nil || match(found) {
			return found
		}
	}
}

func anyNode(*object) bool { return true }

// closest returns the first of node and its ancestors that satisfies match, or nil.
func closest(node *object, match func(*object) bool) *object {
	for node != nil && !match(node) {
		node = parentOf(node)
	}
	return node
}

func named(name string) func(*object) bool {
	return func(node *object) bool { return nameOf(node) == name }
}

func isConnected(node *object) bool { return closest(node, named(documentName)) != nil }

func contains(ancestor, node *object) bool {
	return closest(node, func(o *object) bool { return o == ancestor }) != nil
}

// descendants returns the nodes under root that satisfy match, in tree order.
func descendants(m *machine, root *object, match func(*object) bool) []value {
	var found []value
	var walk func(node *object, depth int)
	walk = func(node *object, depth int) {
		checkDepth(m, depth)
		for _, child := range childrenOf(node) {
			if match(child.Object()) {
				found = append(found, child)
			}
			walk(child.Object(), depth+1)
		}
	}
	walk(root, 0)
	return found
}

func checkDepth(m *machine, depth int) {
	if m.Work(1); depth > maxNodeDepth {
		m.Refuse("so deep a tree of elements")
	}
}

// checkInsertion is https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity.
func checkInsertion(m *machine, parent, node, child *object) {
	switch {
	case hasData(parent) || contains(node, parent) || nameOf(node) == documentName:
		throwException(m, "HierarchyRequestError")
	case child != nil && parentOf(child) != parent:
		throwException(m, "NotFoundError")
	}
}

// insertBefore is https://dom.spec.whatwg.org/#concept-node-pre-insert. A nil child appends.
func insertBefore(m *machine, parent, node, child *object) {
	checkInsertion(m, parent, node, child)
	if child == node {
		child = sibling(m, node, 1, anyNode)
	}
	splice(m, parent, take(m, node), nil, child)
}

// replaceChild is https://dom.spec.whatwg.org/#concept-node-replace.
func replaceChild(m *machine, parent, node, child *object) {
	checkInsertion(m, parent, node, child)
	if node == child {
		m.Refuse("replacing a node with itself")
	}
	added := take(m, node)
	splice(m, parent, added, []value{child.Value()}, sibling(m, child, 1, anyNode))
}

// replaceAll is https://dom.spec.whatwg.org/#concept-node-replace-all. node may be nil.
func replaceAll(m *machine, parent, node *object) {
	var added []value
	if node != nil {
		added = take(m, node)
	}
	splice(m, parent, added, slices.Clone(childrenOf(parent)), nil)
}

var ruleKeptChild = rule("kept-child",
	"When replaceChildren keeps a child, browsers make one record, and the standard first records that child's removal.",
	"https://dom.spec.whatwg.org/#dom-parentnode-replacechildren")

func replaceChildren(m *machine, parent, node *object) {
	checkInsertion(m, parent, node, nil)
	observers, _ := interestedObservers(mutation{kind: childList, target: parentOf(node)})
	switch {
	case len(observers) == 0 || !contains(parent, node):
	case parentOf(node) != parent:
		m.Refuse("replaceChildren with an observed descendant")
	case hostOf(m).differs(m, ruleKeptChild, "replaceChildren makes one record", "replaceChildren makes two records"):
		splice(m, parent, []value{node.Value()}, slices.Clone(childrenOf(parent)), nil)
		return
	}
	replaceAll(m, parent, node)
}

func removeNode(m *machine, node *object) {
	if parent := parentOf(node); parent != nil {
		splice(m, parent, nil, []value{node.Value()}, sibling(m, node, 1, anyNode))
	}
}

// take removes node from its parent and returns it, or empties a fragment and returns its children.
func take(m *machine, node *object) []value {
	if nameOf(node) != fragmentName {
		removeNode(m, node)
		return []value{node.Value()}
	}
	children := slices.Clone(childrenOf(node))
	replaceAll(m, node, nil)
	return children
}

// splice is relink for a change that the program makes, after which scripts that it connected run.
func splice(m *machine, parent *object, added, removed []value, next *object) {
	if nameOf(parent) == documentName {
		m.Refuse("changing the children of the document")
	}
	relink(m, parent, added, removed, next)
	if len(added) > 0 && isConnected(parent) {
		runInsertedScripts(m, parent, added)
	}
}

// relink replaces the children just before next, or at the end, and queues one record for that.
func relink(m *machine, parent *object, added, removed []value, next *object) {
	if len(added)+len(removed) == 0 {
		return
	}
	children := childrenOf(parent)
	end := len(children)
	if next != nil {
		end = positionOf(m, next)
	}
	start := end - len(removed)
	previous := nodeAt(children, start-1)
	for _, node := range removed {
		m.SetSlot(node.Object(), nodeParent, semantics.Undefined)
		addTransientObservers(m, parent, node.Object())
	}
	for _, node := range added {
		m.SetSlot(node.Object(), nodeParent, parent.Value())
	}
	if m.Slot(parent, nodeChildren).IsUndefined() {
		m.SetSlot(parent, nodeChildren, m.NewArray().Value())
	}
	m.SetElems(m.Slot(parent, nodeChildren).Object(), slices.Replace(children, start, end, added...))
	queueMutation(m, mutation{kind: childList, target: parent, added: added, removed: removed, previous: previous, next: next})
}

// textOf is https://dom.spec.whatwg.org/#concept-descendant-text-content, or the node's own data.
func textOf(m *machine, node *object) value {
	if hasData(node) {
		return m.Slot(node, nodeData)
	}
	text := semantics.String("")
	for _, piece := range descendants(m, node, named(textName)) {
		text = m.Concat(text, m.Slot(piece.Object(), nodeData))
	}
	return text
}

func setText(m *machine, node *object, text string) {
	switch {
	case hasData(node):
		queueMutation(m, mutation{kind: characterData, target: node, oldValue: m.Slot(node, nodeData)})
		m.SetSlot(node, nodeData, semantics.Text(text))
	case text == "":
		replaceAll(m, node, nil)
	default:
		replaceAll(m, node, newText(m, text))
	}
}

func cloneNode(m *machine, node *object, deep bool, depth int) *object {
	if checkDepth(m, depth); nameOf(node) == documentName || nameOf(node) == "script" || nameOf(node) == "input" {
		m.Refuse("cloning a " + nameOf(node))
	}
	clone := newNode(m, kindOf(node), nameOf(node), semantics.Undefined)
	if hasData(node) {
		m.SetSlot(clone, nodeData, m.Slot(node, nodeData))
	} else {
		for name, text := range attributesOf(node) {
			setAttribute(m, clone, name, text)
		}
	}
	for _, child := range childrenOf(node) {
		if deep {
			relink(m, clone, []value{cloneNode(m, child.Object(), true, depth+1).Value()}, nil, nil)
		}
	}
	return clone
}
