package browser

import (
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// NodeList, HTMLCollection and DOMTokenList. Each brand works out its items when they are asked for.

var (
	nodeListPrototype   = &semantics.Builtin{Name: "NodeList.prototype"}
	collectionPrototype = &semantics.Builtin{Name: "HTMLCollection.prototype", Unmodelled: "namedItem"}

	staticNodesBrand   = &semantics.Builtin{} // slots: the nodes
	childNodesBrand    = &semantics.Builtin{} // slots: the parent
	childElementsBrand = &semantics.Builtin{} // slots: the parent
	matchingBrand      = &semantics.Builtin{} // slots: the root, and selectors
	classListBrand     = &semantics.Builtin{} // slots: the element
)

func init() {
	indexed := &semantics.Exotic{
		Get: func(m *machine, o *object, key string) (value, bool) {
			if i, isIndex := semantics.ArrayIndex(key); isIndex {
				if items := collectionItems(m, o); i < len(items) {
					return items[i], true
				}
			} else if o.Proto().Template() == collectionPrototype && key != "length" && !m.Has(o.Proto(), key) {
				return elementNamed(m, collectionItems(m, o), key)
			}
			return semantics.Undefined, false
		},
		Keys: func(m *machine, o *object) []string {
			keys := make([]string, len(collectionItems(m, o)))
			for i := range keys {
				keys[i] = strconv.Itoa(i)
			}
			return keys
		},
	}
	for _, brand := range []*semantics.Builtin{staticNodesBrand, childNodesBrand, childElementsBrand, matchingBrand, classListBrand} {
		brand.Exotic = indexed
		console.Register(brand, hosting.PrintsAs("list"))
	}
	nodeClasses = append(nodeClasses,
		defineAbstract(nodeListPrototype, listMembers("forEach", "keys", "values", "entries")...),
		defineAbstract(collectionPrototype, listMembers()...))
}

func collectionItems(m *machine, o *object) []value {
	switch slots := o.Slots(); o.Template() {
	case staticNodesBrand:
		return slots
	case childNodesBrand:
		return listedChildren(m, slots[0].Object())
	case childElementsBrand:
		return childElements(m, slots[0].Object())
	case matchingBrand:
		return query(m, slots[0].Object(), parseSelectors(m, slots[1].Str()))
	case classListBrand:
		var items []value
		for _, class := range classesOf(m, slots[0].Object()) {
			items = append(items, semantics.String(class))
		}
		return items
	}
	throwTypeError(m)
	return nil
}

// elementNamed is https://dom.spec.whatwg.org/#dom-htmlcollection-nameditem-key.
func elementNamed(m *machine, elements []value, key string) (value, bool) {
	for _, element := range elements {
		if hasAttributeValue(m, element.Object(), "id", key) || hasAttributeValue(m, element.Object(), "name", key) {
			return element, true
		}
	}
	return semantics.Undefined, false
}

// listMembers returns what every list has, and some of Array's methods, which Web IDL gives to iterable ones.
func listMembers(borrowed ...string) []semantics.Member {
	items := func(m *machine, c call) []value {
		return collectionItems(m, required(m, c.This.As(semantics.ClassNative)))
	}
	members := []semantics.Member{
		semantics.Getter("length", func(m *machine, c call) value { return semantics.Int(len(items(m, c))) }),
		semantics.Method("item", 1, func(m *machine, c call) value {
			if all, i := items(m, c), int(m.ToInt32(c.Arg(0))); i >= 0 && i < len(all) {
				return all[i]
			}
			return semantics.Null
		}),
	}
	for _, key := range append(borrowed, semantics.SymbolIterator) {
		at := slices.IndexFunc(semantics.ArrayPrototype.Members, func(member semantics.Member) bool { return member.Key == key })
		members = append(members, semantics.ArrayPrototype.Members[at])
	}
	return members
}

func staticNodeList(m *machine, nodes []value) value {
	return semantics.NewBranded(staticNodesBrand, m.Intrinsic(nodeListPrototype), nodes...).Value()
}

// viewOf returns the one object of a brand that shows some part of node.
func viewOf(m *machine, node *object, brand, prototype *semantics.Builtin) value {
	key := interfaceName(prototype)
	if hidden(m, node, key).IsUndefined() {
		setHidden(m, node, key, semantics.NewBranded(brand, m.Intrinsic(prototype), node.Value()).Value())
	}
	return hidden(m, node, key)
}

// hidden returns a field that few nodes have, or undefined.
func hidden(m *machine, node *object, key string) value {
	p, _ := m.OwnProperty(node, semantics.HiddenKey+key)
	return p.Value
}

func setHidden(m *machine, node *object, key string, v value) {
	m.Define(node, semantics.HiddenKey+key, v, 0)
}
