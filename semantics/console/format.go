package console

import (
	"math"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
)

// Format is util.format: https://nodejs.org/api/util.html#utilformatformat-args. The result may have placeholders.
func Format(m *semantics.Machine, args []semantics.Value) string {
	if len(args) == 1 && !args[0].IsObject() {
		return bare(m, args[0])
	}
	var parts collector
	if len(args) > 0 && isString(args[0]) {
		var first string
		first, args = substitute(m, args[0].Str(), args[1:])
		parts.add(m, first)
	}
	for _, v := range args {
		if v.IsObject() {
			parts.add(m, Inspect(m, v, Defaults()))
		} else {
			parts.add(m, bare(m, v))
		}
	}
	return strings.Join(parts.entries, " ")
}

// substitute fills in the directives of a format, and returns the arguments that are left over.
func substitute(m *semantics.Machine, format string, args []semantics.Value) (string, []semantics.Value) {
	var b strings.Builder
	for {
		i := strings.IndexByte(format, '%')
		if i < 0 || i == len(format)-1 {
			return b.String() + format, args
		}
		b.WriteString(format[:i])
		switch letter := format[i+1]; {
		case letter == '%':
			b.WriteByte('%')
		case len(args) > 0 && strings.IndexByte("sdifjoOc", letter) >= 0:
			b.WriteString(directive(m, letter, args[0]))
			m.CheckStringLength(b.Len())
			args = args[1:]
		default:
			b.WriteString(format[i : i+2])
		}
		format = format[i+2:]
	}
}

func directive(m *semantics.Machine, letter byte, v semantics.Value) string {
	options := Defaults()
	switch letter {
	case 'c':
		return ""
	case 'd', 'i', 'f':
		return bare(m, asNumber(m, letter, v))
	case 'j':
		return asJSON(m, v)
	case 'o':
		options.ShowHidden, options.Depth = true, 4
	case 's':
		if !v.IsObject() {
			return bare(m, v)
		}
		if v.IsCallable() || hasOwnConversion(m, v.Object()) {
			return m.ToText(v)
		}
		options.Depth = 0
	}
	return Inspect(m, v, options)
}

func asNumber(m *semantics.Machine, letter byte, v semantics.Value) semantics.Value {
	if v.Kind() == semantics.KindSymbol {
		return semantics.Number(math.NaN())
	}
	if letter == 'd' {
		if v = m.ToPrimitive(v, semantics.HintNumber); v.Kind() != semantics.KindOpaque {
			return m.ToNumeric(v)
		}
	} else {
		v = semantics.Text(m.ToText(v))
	}
	if v.Kind() == semantics.KindOpaque {
		return semantics.Text(semantics.Placeholder("number"))
	}
	parse := "parseFloat"
	if letter == 'i' {
		parse = "parseInt"
	}
	return m.Call(m.Intrinsic(memberOf(semantics.Globals, parse)).Value(), semantics.Undefined, v)
}

func asJSON(m *semantics.Machine, v semantics.Value) (text string) {
	thrown, threw := m.Try(func() { text = m.ToText(builtin.Stringify(m, v)) })
	if !threw {
		return text
	}
	if !thrown.IsObject() || !strings.HasPrefix(m.ErrorHeader(thrown), "TypeError: Converting circular structure to JSON") {
		m.Throw(thrown)
	}
	return "[Circular]"
}

// hasOwnConversion is the opposite of hasBuiltInToString: whether the nearest toString or
// Symbol.toPrimitive of o comes from somewhere other than one of the language's classes.
func hasOwnConversion(m *semantics.Machine, o *semantics.Object) bool {
	var keys []string
	for _, key := range [...]string{"toString", semantics.SymbolToPrimitive} {
		if m.Get(o.Value(), key).IsCallable() {
			keys = append(keys, key)
		}
	}
	for holder := o; holder != nil; holder = holder.Proto() {
		for _, key := range keys {
			if _, ok := m.OwnProperty(holder, key); !ok {
				continue
			}
			own, _ := m.OwnProperty(holder, "constructor")
			if holder == o || !own.Value.IsCallable() {
				return true
			}
			name := m.Get(own.Value, "name").Str()
			isClassName := name != "" && name[0] >= 'A' && name[0] <= 'Z'
			return !isClassName || !hasMember(semantics.Globals, name) && name != "Date" && name != "RegExp"
		}
	}
	return false
}
