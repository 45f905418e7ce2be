package semantics

import (
	"strconv"
	"strings"
)

// Property keys are Go strings. A symbol or a private name starts with a byte
// that WTF-8 never uses, then has an identity, a colon and its description.
const (
	symbolMark  = "\xff"
	privateMark = "\xfe"
)

// The keys of the well-known symbols.
const (
	SymbolAsyncIterator      = symbolMark + ":Symbol.asyncIterator"
	SymbolDispose            = symbolMark + ":Symbol.dispose"
	SymbolHasInstance        = symbolMark + ":Symbol.hasInstance"
	SymbolIsConcatSpreadable = symbolMark + ":Symbol.isConcatSpreadable"
	SymbolIterator           = symbolMark + ":Symbol.iterator"
	SymbolMatch              = symbolMark + ":Symbol.match"
	SymbolMatchAll           = symbolMark + ":Symbol.matchAll"
	SymbolReplace            = symbolMark + ":Symbol.replace"
	SymbolSearch             = symbolMark + ":Symbol.search"
	SymbolSpecies            = symbolMark + ":Symbol.species"
	SymbolSplit              = symbolMark + ":Symbol.split"
	SymbolToPrimitive        = symbolMark + ":Symbol.toPrimitive"
	SymbolToStringTag        = symbolMark + ":Symbol.toStringTag"
	SymbolUnscopables        = symbolMark + ":Symbol.unscopables"
)

// RegisteredSymbol plus a description is the key of Symbol.for(description).
const RegisteredSymbol = symbolMark + "for:"

// HiddenKey plus a name is a key for a host's own fields, which programs cannot see.
const HiddenKey = privateMark + ":"

// KeyValue returns the string or symbol that key stands for.
func KeyValue(key string) Value {
	if IsSymbolKey(key) || IsPrivateKey(key) {
		return Value{kind: KindSymbol, str: key}
	}
	return String(key)
}

// IsSymbolKey reports whether key is a symbol.
func IsSymbolKey(key string) bool { return strings.HasPrefix(key, symbolMark) }

// IsPrivateKey reports whether key is a private name or a hidden key.
func IsPrivateKey(key string) bool { return strings.HasPrefix(key, privateMark) }

// NewSymbol returns a symbol unlike any other. description is a string or undefined.
func (m *Machine) NewSymbol(description Value) Value {
	key := symbolMark + strconv.Itoa(m.Serial())
	if !description.IsUndefined() {
		key += ":" + description.str
	}
	return KeyValue(key)
}

// NewPrivateName returns a key for one evaluation of a class's #name.
func (m *Machine) NewPrivateName(name string) Value {
	return KeyValue(privateMark + strconv.Itoa(m.Serial()) + ":" + name)
}

// SymbolDescription returns the description in a symbol's or a private name's key.
func SymbolDescription(key string) (description string, ok bool) {
	_, description, ok = strings.Cut(key, ":")
	return description, ok
}

// KeyText returns key as an error message shows it.
func KeyText(key string) string {
	description, _ := SymbolDescription(key)
	switch {
	case IsSymbolKey(key):
		return "Symbol(" + description + ")"
	case IsPrivateKey(key):
		return description
	default:
		return key
	}
}

// ArrayIndex returns the index that key spells: https://tc39.es/ecma262/#array-index.
func ArrayIndex(key string) (index int, ok bool) {
	if key == "" || key[0] > '9' || key[0] < '0' || key[0] == '0' && len(key) > 1 {
		return 0, false
	}
	n, err := strconv.ParseUint(key, 10, 32)
	return int(n), err == nil && n < 1<<32-1
}
