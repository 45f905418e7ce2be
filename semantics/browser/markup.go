package browser

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Markup to nodes and back: https://html.spec.whatwg.org/multipage/parsing.html#html-fragment-parsing-algorithm.

func markupMembers(element idl) []semantics.Member {
	return []semantics.Member{
		element.accessor("innerHTML", func(m *machine, this *object) value { return serialise(m, childrenOf(this)) },
			func(m *machine, this *object, v value) {
				replaceAll(m, this, parseFragment(m, this, textOrEmpty(m, v)))
			}),
		element.accessor("outerHTML", func(m *machine, this *object) value { return serialise(m, []value{this.Value()}) },
			func(m *machine, _ *object, _ value) { m.Refuse("setting outerHTML") }),
		element.accessor("innerText", renderedText, func(m *machine, this *object, v value) {
			text := textOrEmpty(m, v)
			if strings.ContainsAny(text, "\r\n") {
				m.Refuse("a line break in innerText")
			}
			setText(m, this, text)
		}),
		element.action("insertAdjacentHTML", 2, func(m *machine, this *object, c call) {
			parent, next := this, (*object)(nil)
			switch strings.ToLower(m.ToString(c.Arg(0))) {
			case "beforebegin":
				parent, next = parentOf(this), this
			case "afterbegin":
				next = nodeAt(childrenOf(this), 0)
			case "beforeend":
			case "afterend":
				parent, next = parentOf(this), sibling(m, this, 1, anyNode)
			default:
				throwException(m, "SyntaxError")
			}
			if !isElement(parent) {
				m.Refuse("insertAdjacentHTML beside an element that is not inside another")
			}
			insertBefore(m, parent, parseFragment(m, parent, m.ToText(c.Arg(1))), next)
		}),
	}
}

// renderedText is innerText, which depends on the layout unless the element holds only plain text.
func renderedText(m *machine, element *object) value {
	text := textOf(m, element)
	if isConnected(element) && (len(childElements(m, element)) > 0 || strings.Join(strings.Fields(text.Str()), " ") != text.Str()) {
		return hosting.UnknownLines("text")
	}
	return text
}

// parseFragment takes a placeholder in markup for plain text.
func parseFragment(m *machine, context *object, markup string) *object {
	m.Work(len(markup) >> 2)
	tag := nameOf(context)
	parsed, err := html.ParseFragment(strings.NewReader(markup), &html.Node{Type: html.ElementNode, Data: tag, DataAtom: atom.Lookup([]byte(tag))})
	if err != nil {
		m.Refuse("markup that is nested so deeply")
	}
	fragment := newFragment(m)
	var build func(parent *object, from *html.Node)
	build = func(parent *object, from *html.Node) {
		node := nodeFrom(m, from)
		relink(m, parent, []value{node.Value()}, nil, nil)
		for child := range from.ChildNodes() {
			build(node, child)
		}
	}
	for _, from := range parsed {
		build(fragment, from)
	}
	return fragment
}

// nodeFrom makes a parsed node, without its children. A script is marked as started, so inserting it does not run it.
func nodeFrom(m *machine, from *html.Node) *object {
	switch {
	case from.Type == html.TextNode:
		return newText(m, from.Data)
	case from.Type != html.ElementNode:
		return newComment(m, from.Data)
	case strings.Contains(from.Data, semantics.PlaceholderOpen):
		m.RefuseUnknown(semantics.Text(from.Data))
	}
	element := newElement(m, from.Data)
	rememberNames(m, "tag", semantics.String(from.Data))
	if from.Data == "script" {
		setHidden(m, element, startedKey, semantics.True)
	}
	for _, attribute := range from.Attr {
		if name := m.ToString(semantics.Text(attribute.Key)); from.Data == "script" {
			writeAttribute(m, element, name, semantics.Text(attribute.Val))
		} else if !hasAttribute(element, name) {
			setAttribute(m, element, name, semantics.Text(attribute.Val))
		}
	}
	return element
}

// serialise is https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments.
func serialise(m *machine, nodes []value) value {
	const void = "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr"
	escape := strings.NewReplacer("&", "&amp;", "\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;").Replace
	var out strings.Builder
	var write func(nodes []value, depth int)
	write = func(nodes []value, depth int) {
		for _, item := range nodes {
			checkDepth(m, depth)
			m.CheckStringLength(out.Len())
			switch node, data := item.Object(), m.Slot(item.Object(), nodeData).Str(); {
			case nameOf(node) == commentName:
				out.WriteString("<!--" + data + "-->")
			case nameOf(node) == textName && semantics.HasWord("style script xmp iframe noembed noframes plaintext noscript", nameOf(parentOf(node))):
				out.WriteString(data)
			case nameOf(node) == textName:
				out.WriteString(escape(data))
			default:
				out.WriteString("<" + nameOf(node))
				for name, text := range attributesOf(node) {
					out.WriteString(" " + name + `="` + strings.ReplaceAll(escape(text.Str()), `"`, "&quot;") + `"`)
				}
				if out.WriteString(">"); !semantics.HasWord(void, nameOf(node)) {
					write(childrenOf(node), depth+1)
					out.WriteString("</" + nameOf(node) + ">")
				}
			}
		}
	}
	write(nodes, 0)
	return semantics.Text(out.String())
}
