package timing

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Date (https://tc39.es/ecma262/#sec-date-objects) and Node's other clocks.
// A date's one slot is its time value, which is unknown if it comes from the clock.

// The clocks' built-ins. HRTime and Uptime are members of Node's process.
var (
	Date          = &semantics.Builtin{Name: "Date", Length: 7, Pure: true, Unmodelled: "parse UTC"}
	datePrototype = &semantics.Builtin{Name: "Date", Unmodelled: "getYear setYear setDate setFullYear setHours setMilliseconds " +
		"setMinutes setMonth setSeconds setUTCDate setUTCFullYear setUTCHours setUTCMilliseconds setUTCMinutes setUTCMonth setUTCSeconds"}

	Performance = &semantics.Builtin{Name: "performance", Open: true}
	HRTime      = &semantics.Builtin{Name: "hrtime", Length: 1, Pure: true, Unmodelled: "bigint"}
	Uptime      = &semantics.Builtin{Name: "uptime", Pure: true}
)

// calendarFields are the parts of a date that have getters, in local time and in UTC.
var calendarFields = []struct {
	name string
	of   func(time.Time) int
}{
	{"FullYear", time.Time.Year},
	{"Month", func(t time.Time) int { return int(t.Month()) - 1 }},
	{"Date", time.Time.Day},
	{"Day", func(t time.Time) int { return int(t.Weekday()) }},
	{"Hours", time.Time.Hour},
	{"Minutes", time.Time.Minute},
	{"Seconds", time.Time.Second},
	{"Milliseconds", func(t time.Time) int { return t.Nanosecond() / int(time.Millisecond) }},
}

func init() {
	Date.Call, Date.Construct = hosting.Returning(hosting.UnknownText("date")), constructDate
	Date.Constructs(datePrototype)
	Date.Add(hosting.Pure("now", 0, func(m *machine, _ call) value { return timeFor(m).readClock(m, wallClock).value() }))

	toPrimitive := hosting.Pure(semantics.SymbolToPrimitive, 1, dateToPrimitive)
	toPrimitive.Attrs = semantics.Configurable
	datePrototype.Add(toPrimitive, hosting.Pure("getTime", 0, timeValue), hosting.Pure("valueOf", 0, timeValue),
		hosting.Pure("toISOString", 0, dateToISO), hosting.Pure("toJSON", 1, dateToJSON), semantics.Method("setTime", 1, setTime),
		dateReader("getTimezoneOffset", nil, nil))
	for _, part := range calendarFields {
		datePrototype.Add(dateReader("get"+part.name, nil, nil),
			dateReader("getUTC"+part.name, nil, func(t time.Time) value { return semantics.Int(part.of(t)) }))
	}
	invalid := semantics.String("Invalid Date")
	for _, name := range strings.Fields("toString toDateString toTimeString toLocaleString toLocaleDateString toLocaleTimeString toUTCString toGMTString") {
		datePrototype.Add(dateReader(name, &invalid, nil))
	}
	console.Register(datePrototype, func(m *machine, date *object) console.Shape {
		if date.Value().Branded(datePrototype) == nil {
			return console.Shape{}
		}
		text, _ := isoText(date.Slots()[0])
		return console.Shape{Base: text}
	})

	Performance.Add(hosting.Pure("now", 0, func(m *machine, _ call) value { return timeFor(m).readClock(m, fineClock).value() }),
		semantics.Getter("timeOrigin", func(*machine, call) value { return semantics.NewUnknown(vagueTime) }))
	Uptime.Call = func(m *machine, _ call) value { return timeFor(m).readClock(m, fineClock).times(1e-3).value() }
	HRTime.Call = func(m *machine, _ call) value {
		return m.NewArray(semantics.NewUnknown(vagueTime), semantics.NewUnknown(vagueTime)).Value()
	}
}

func constructDate(m *machine, c call) value {
	var t value
	switch given := c.Arg(0); {
	case len(c.Args) == 0:
		t = timeFor(m).readClock(m, wallClock).value()
	case len(c.Args) > 1:
		m.Refuse("a date in the local time zone")
	case given.Branded(datePrototype) != nil:
		t = given.Object().Slots()[0]
	default:
		if given = m.ToPrimitive(given, semantics.HintDefault); given.TypeOf() == "string" {
			given = parseDate(m, m.ToString(given))
		}
		t = clipTime(m, given)
	}
	return semantics.NewBranded(datePrototype, m.ProtoFor(c.NewTarget, datePrototype), t).Value()
}

// parseDate reads the standard's format, where it does not depend on the time zone.
func parseDate(m *machine, text string) value {
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05.000Z07:00"} {
		// Go's parser is more lenient than the standard's format.
		if t, err := time.Parse(layout, text); err == nil && t.Format(layout) == text {
			return semantics.Number(float64(t.UnixMilli()))
		}
	}
	m.Refuse("a date in this format, or in the local time zone,")
	return semantics.Undefined
}

// clipTime is https://tc39.es/ecma262/#sec-timeclip.
func clipTime(m *machine, v value) value {
	const farthest = 8.64e15
	switch v = m.ToNumeric(v); {
	case v.Kind() == semantics.KindUnknown:
		return m.ApplyUnknown("trunc", v, semantics.Undefined)
	case math.Abs(v.Float()) <= farthest:
		return semantics.Number(float64(int64(v.Float())))
	default:
		return semantics.Number(math.NaN())
	}
}

func timeValue(m *machine, c call) value {
	date := c.This.Branded(datePrototype)
	if date == nil {
		m.ThrowTypeError("this is not a Date object.")
	}
	return m.Slot(date, 0)
}

func setTime(m *machine, c call) value {
	timeValue(m, c)
	m.SetSlot(c.This.Object(), 0, clipTime(m, c.Arg(0)))
	return timeValue(m, c)
}

// dateReader returns a method that gives text if it has some for an invalid date, and
// otherwise a number. For a fixed date it calls known, without which it is refused.
func dateReader(key string, invalid *value, known func(time.Time) value) semantics.Member {
	return hosting.Pure(key, 0, func(m *machine, c call) value {
		switch t := timeValue(m, c); {
		case t.Kind() == semantics.KindUnknown && invalid != nil:
			return hosting.UnknownText("date")
		case t.Kind() == semantics.KindUnknown:
			return semantics.NewUnknown(vagueTime)
		case math.IsNaN(t.Float()) && invalid != nil:
			return *invalid
		case math.IsNaN(t.Float()):
			return t
		case known != nil:
			return known(time.UnixMilli(int64(t.Float())).UTC())
		}
		m.RefuseWithHelp("Date.prototype."+key+" of a fixed date is not modelled", "use toISOString or a getUTC method, which do not depend on the time zone")
		return semantics.Undefined
	})
}

// isoText is https://tc39.es/ecma262/#sec-date-time-string-format.
func isoText(t value) (text string, valid bool) {
	if t.Kind() == semantics.KindUnknown {
		return semantics.Placeholder("date"), true
	}
	if math.IsNaN(t.Float()) {
		return "Invalid Date", false
	}
	utc, year := time.UnixMilli(int64(t.Float())).UTC(), "%04d"
	if utc.Year() < 0 || utc.Year() > 9999 {
		year = "%+07d"
	}
	return fmt.Sprintf(year, utc.Year()) + utc.Format("-01-02T15:04:05.000Z"), true
}

func dateToISO(m *machine, c call) value {
	text, valid := isoText(timeValue(m, c))
	if !valid {
		m.ThrowRangeError("Invalid time value")
	}
	return semantics.Text(text)
}

func dateToJSON(m *machine, c call) value {
	if t := m.ToPrimitive(c.This, semantics.HintNumber); math.IsNaN(t.Float()) || math.IsInf(t.Float(), 0) {
		return semantics.Null
	}
	return m.Invoke(c.This, "toISOString")
}

func dateToPrimitive(m *machine, c call) value {
	switch hint := semantics.Hint(c.Arg(0).Str()); {
	case !c.This.IsObject():
		m.ThrowTypeError("Method Date.prototype [ @@toPrimitive ] called on incompatible receiver %s", m.Describe(c.This))
	case hint == semantics.HintNumber:
		return m.OrdinaryToPrimitive(c.This, hint)
	case hint != semantics.HintDefault && hint != semantics.HintString:
		m.ThrowTypeError("Invalid hint: %s", m.Describe(c.Arg(0)))
	}
	return m.OrdinaryToPrimitive(c.This, semantics.HintString)
}
