package console

import (
	"math"

	"github.com/orderchk/orderchk/semantics"
)

// Unlimited is an option's value for null or Infinity.
const Unlimited = math.MaxInt32

// Options are those of util.inspect: https://nodejs.org/api/util.html#utilinspectobject-options.
type Options struct {
	Depth           int
	BreakLength     int
	Compact         int // 0 for false
	MaxArrayLength  int
	MaxStringLength int
	ShowHidden      bool
	CustomInspect   bool
	Sorted          bool
	Colors          bool // makes the whole result a placeholder
}

// Defaults returns the options that console.log uses.
func Defaults() Options {
	return Options{Depth: 2, BreakLength: 80, Compact: 3, MaxArrayLength: 100, MaxStringLength: 10_000, CustomInspect: true}
}

type limitOption struct {
	key   string
	value *int
}

type flagOption struct {
	key   string
	value *bool
}

func (o *Options) limits() []limitOption {
	return []limitOption{
		{"depth", &o.Depth}, {"maxArrayLength", &o.MaxArrayLength}, {"maxStringLength", &o.MaxStringLength},
		{"breakLength", &o.BreakLength}, {"compact", &o.Compact},
	}
}

func (o *Options) flags() []flagOption {
	return []flagOption{{"showHidden", &o.ShowHidden}, {"colors", &o.Colors}, {"customInspect", &o.CustomInspect}, {"sorted", &o.Sorted}}
}

func (o *Options) read(m *semantics.Machine, v semantics.Value) {
	if !v.IsObject() {
		return
	}
	for _, key := range m.EnumerableKeys(v.Object()) {
		o.set(m, key, m.Get(v, key))
	}
}

func (o *Options) set(m *semantics.Machine, key string, v semantics.Value) {
	modelled := true
	switch key {
	case "getters", "numericSeparator":
		modelled = !m.Truthy(v)
	case "stylize":
		modelled = v.Object() == m.Intrinsic(stylize)
	case "sorted":
		modelled = !v.IsCallable()
	}
	for _, flag := range o.flags() {
		if flag.key == key {
			*flag.value = m.Truthy(v)
		}
	}
	for _, limit := range o.limits() {
		if limit.key == key {
			*limit.value, modelled = readLimit(key, v)
		}
	}
	if !modelled {
		m.Refuse("this value of the inspect option " + key)
	}
}

func readLimit(key string, v semantics.Value) (limit int, ok bool) {
	switch n := v.Float(); {
	case v.Kind() == semantics.KindNumber:
		return int(max(-1, min(n, Unlimited))), n == math.Trunc(n) && (n >= 0 || key == "depth")
	case key == "compact":
		return 0, v == semantics.False
	default:
		return Unlimited, v == semantics.Null && key != "breakLength" || v.IsUndefined() && key == "depth"
	}
}

// object returns the options as a custom inspect method receives them.
func (o *Options) object(m *semantics.Machine) semantics.Value {
	result := m.NewObject()
	m.Define(result, "stylize", m.Intrinsic(stylize).Value(), semantics.Plain)
	for _, flag := range o.flags() {
		m.Define(result, flag.key, semantics.Bool(*flag.value), semantics.Plain)
	}
	for _, limit := range o.limits() {
		m.Define(result, limit.key, limitValue(limit.key, *limit.value), semantics.Plain)
	}
	for _, key := range [...]string{"showProxy", "getters", "numericSeparator"} {
		m.Define(result, key, semantics.False, semantics.Plain)
	}
	return result.Value()
}

func limitValue(key string, limit int) semantics.Value {
	switch {
	case limit != Unlimited:
		return semantics.Int(limit)
	case key == "depth":
		return semantics.Null
	default:
		return semantics.Number(math.Inf(1))
	}
}

var stylize = &semantics.Builtin{
	Name: "stylizeNoColor", Length: 1,
	Call: func(_ *semantics.Machine, c semantics.Call) semantics.Value { return c.Arg(0) },
}

// customSymbol is the key of util.inspect.custom.
const customSymbol = semantics.RegisteredSymbol + "nodejs.util.inspect.custom"

// InspectFunction is util.inspect.
var InspectFunction = &semantics.Builtin{Name: "inspect", Length: 2, Unmodelled: "colors defaultOptions styles"}

func init() {
	InspectFunction.Add(semantics.Member{Key: "custom", Attrs: semantics.Plain, Value: semantics.KeyValue(customSymbol)})
	InspectFunction.Call = func(m *semantics.Machine, c semantics.Call) semantics.Value {
		options := Defaults()
		options.ShowHidden = c.Arg(1).Bool()
		for i, key := range [...]string{"depth", "colors"} {
			if v := c.Arg(2 + i); !v.IsUndefined() {
				options.set(m, key, v)
			}
		}
		options.read(m, c.Arg(1))
		return semantics.Text(Inspect(m, c.Arg(0), options))
	}
}
