package browser

import (
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// XMLHttpRequest is https://xhr.spec.whatwg.org/.

var (
	ruleRequest = rule("xhr",
		"A request has a task for its headers, one for each piece of its body, and one for readyState 4, load and loadend together.",
		"https://xhr.spec.whatwg.org/#the-send()-method")
	ruleRequestPieces = rule("xhr-pieces",
		"A body arrives in any number of pieces. Each fires progress, and each after the first may skip its readystatechange.",
		"https://xhr.spec.whatwg.org/#the-send()-method")
	ruleRequestEnd = rule("xhr-end",
		"Chromium skips load and loadend after an abort or open at readyState 4. Firefox fires error before a synchronous send throws.",
		"https://xhr.spec.whatwg.org/#request-error-steps")
)

// The values of readyState.
const (
	unsent = iota
	opened
	headersReceived
	loading
	done
)

// The slots of a request.
const (
	requestState    = targetSlots + iota
	requestFlight   // a record that stands for the send in progress, or undefined
	requestURL      // undefined until it is opened
	requestMethod   // likewise
	requestSync     // a boolean
	requestTimeout  // a number
	requestType     // responseType
	requestExchange // see [web.NewExchange]; undefined until the headers, and after an error
	requestSlots
)

var (
	requestClass     = &semantics.Builtin{Name: "XMLHttpRequest"}
	requestPrototype = &semantics.Builtin{Name: "XMLHttpRequest.prototype", Proto: eventTargetPrototype,
		Unmodelled: "upload responseXML mozAnon mozSystem setPrivateToken setAttributionReporting"}
	// requestAdvances takes a request and its flight.
	requestAdvances = &semantics.Builtin{}
)

func init() {
	requestClass.Construct = func(m *machine, c call) value {
		request := newTarget(m, requestPrototype, make([]value, requestSlots-targetSlots)...)
		m.SetSlot(request, requestState, semantics.Int(unsent))
		m.SetSlot(request, requestTimeout, semantics.Int(0))
		m.SetSlot(request, requestType, semantics.String(""))
		return subclassed(m, c, request)
	}
	xhr, states := idl{requestPrototype}, constants(unsent, "UNSENT", "OPENED", "HEADERS_RECEIVED", "LOADING", "DONE")
	requestClass.Add(states...)
	hosting.DefineClass(requestClass, requestPrototype, append(responseMembers(xhr),
		xhr.slot("readyState", requestState), hosting.Field("withCredentials", semantics.False),
		xhr.action("open", 2, openRequest), xhr.action("send", 0, sendRequest), xhr.action("abort", 0, abortRequest),
		xhr.action("setRequestHeader", 2, func(m *machine, this *object, _ call) { needOpened(m, this) }),
		xhr.action("overrideMimeType", 1, func(m *machine, this *object, _ call) { needNoBody(m, this) }),
		xhr.accessor("timeout", func(m *machine, this *object) value { return m.Slot(this, requestTimeout) }, func(m *machine, this *object, v value) {
			needAsync(m, m.Slot(this, requestSync).Bool())
			m.SetSlot(this, requestTimeout, semantics.Int(int(uint32(m.ToInt32(v)))))
		}),
		xhr.accessor("responseType", func(m *machine, this *object) value { return m.Slot(this, requestType) }, func(m *machine, this *object, v value) {
			if kind := m.ToString(v); kind == "" || semantics.HasWord("text json blob arraybuffer document", kind) {
				needNoBody(m, this)
				needAsync(m, m.Slot(this, requestSync).Bool())
				m.SetSlot(this, requestType, semantics.String(kind))
			}
		}))...)
	requestPrototype.Add(append(states, hosting.Listed(eventHandlers("readystatechange loadstart progress abort error load timeout loadend")...)...)...)
	requestAdvances.Call = func(m *machine, c call) value {
		if request := c.Arg(0).Object(); m.Slot(request, requestFlight) == c.Arg(1) {
			advanceRequest(m, request, c.Arg(1))
		}
		return semantics.Undefined
	}
}

func stateOf(request *object) int { return request.Slots()[requestState].Int() }

func needOpened(m *machine, request *object) {
	if stateOf(request) != opened || m.Slot(request, requestFlight).IsObject() {
		throwException(m, "InvalidStateError")
	}
}

func needNoBody(m *machine, request *object) {
	if stateOf(request) >= loading {
		throwException(m, "InvalidStateError")
	}
}

// needAsync throws for the options that a window's synchronous request may not have.
func needAsync(m *machine, sync bool) {
	if sync && !hostOf(m).inWorker() {
		throwException(m, "InvalidAccessError")
	}
}

func responseMembers(xhr idl) []semantics.Member {
	// reply makes a getter that has one value before the headers or after an error, and otherwise another.
	reply := func(key string, none value, get func(m *machine, exchange *object) value) semantics.Member {
		return xhr.getter(key, func(m *machine, this *object) value {
			if exchange := m.Slot(this, requestExchange).Object(); exchange != nil {
				return get(m, exchange)
			}
			return none
		})
	}
	unknown := func(v value) func(*machine, *object) value { return func(*machine, *object) value { return v } }
	asMethod := func(getter semantics.Member) semantics.Member {
		return semantics.Method(getter.Key, 0, getter.Get.Call)
	}
	empty := semantics.String("")
	return []semantics.Member{
		reply("status", semantics.Int(0), web.Status),
		reply("statusText", empty, unknown(hosting.UnknownText("status text"))),
		reply("responseURL", empty, unknown(hosting.UnknownText("url"))),
		asMethod(reply("getResponseHeader", semantics.Null, unknown(hosting.UnknownText("header")))),
		asMethod(reply("getAllResponseHeaders", empty, unknown(hosting.UnknownLines("headers")))),
		xhr.getter("response", responseOf),
		xhr.getter("responseText", func(m *machine, this *object) value {
			if !wantsText(m, this) {
				throwException(m, "InvalidStateError")
			}
			return responseOf(m, this)
		}),
	}
}

func wantsText(m *machine, request *object) bool {
	kind := m.Slot(request, requestType).Str()
	return kind == "" || kind == "text"
}

func responseOf(m *machine, request *object) value {
	switch failed := m.Slot(request, requestExchange).IsUndefined(); {
	case wantsText(m, request) && (failed || stateOf(request) < loading):
		return semantics.String("")
	case wantsText(m, request):
		return web.BodyText()
	case failed || stateOf(request) != done:
		return semantics.Null
	case m.Slot(request, requestType).Str() != "json":
		return web.BodyBytes(m)
	}
	// Chromium parses the text again for each read, so no result is kept.
	parsed := semantics.Null
	m.Try(func() { parsed = builtin.ParseJSON(m, web.BodyText()) })
	return parsed
}

func openRequest(m *machine, request *object, c call) {
	method, url, sync := m.ToString(c.Arg(0)), m.ToText(c.Arg(1)), len(c.Args) > 2 && !m.Truthy(c.Arg(2))
	if !web.IsMethod(method) {
		m.Refuse("a request with this method")
	}
	web.CheckURL(m, url)
	needAsync(m, sync && (m.Slot(request, requestTimeout).Int() != 0 || m.Slot(request, requestType).Str() != ""))
	forgetResponse(m, request)
	m.SetSlot(request, requestURL, semantics.Text(url))
	m.SetSlot(request, requestMethod, semantics.String(strings.ToUpper(method)))
	m.SetSlot(request, requestSync, semantics.Bool(sync))
	if stateOf(request) != opened {
		changeState(m, request, opened)
	}
}

func forgetResponse(m *machine, request *object) {
	for _, slot := range []int{requestFlight, requestExchange} {
		m.SetSlot(request, slot, semantics.Undefined)
	}
}

func changeState(m *machine, request *object, state int) {
	m.SetSlot(request, requestState, semantics.Int(state))
	fire(m, request, "readystatechange")
}

func fireProgress(m *machine, request *object, names ...string) {
	for _, name := range names {
		dispatch(m, request, newEvent(m, "ProgressEvent", name, eventInit{}))
	}
}

func describeRequest(m *machine, request *object) string {
	return web.DescribeRequest(m.Slot(request, requestURL).Str())
}

func sendRequest(m *machine, request *object, _ call) {
	needOpened(m, request)
	h, flight := hostOf(m), semantics.NewRecord(semantics.ClassRecord, nil).Value()
	m.SetSlot(request, requestFlight, flight)
	if !m.Slot(request, requestSync).Bool() {
		if fireProgress(m, request, "loadstart"); m.Slot(request, requestFlight) == flight {
			h.submit(m, native(m, requestAdvances), request.Value(), flight)
		}
		return
	}
	if h.blocks(m); m.Slot(request, requestFlight) != flight {
		m.Refuse("changing a synchronous request while it waits")
	}
	if h.Fails(m, describeRequest(m, request)) {
		if h.differs(m, ruleRequestEnd, "the failed request only throws", "Firefox fires the failed request's events, and then throws") {
			forgetResponse(m, request)
			m.SetSlot(request, requestState, semantics.Int(done))
		} else {
			finishRequest(m, request, "error")
		}
		throwException(m, "NetworkError")
	}
	m.SetSlot(request, requestExchange, web.NewExchange(m.Slot(request, requestURL)).Value())
	finishRequest(m, request, "load")
}

// finishRequest is the end of "handle response end-of-body" and of the "request error steps".
func finishRequest(m *machine, request *object, how string) {
	if m.SetSlot(request, requestFlight, semantics.Undefined); how != "load" {
		forgetResponse(m, request)
	}
	changeState(m, request, done)
	if how != "load" || stateOf(request) == done ||
		!hostOf(m).differs(m, ruleRequestEnd, "Chromium skips load and loadend", "load and loadend still fire") {
		fireProgress(m, request, how, "loadend")
	}
}

func abortRequest(m *machine, request *object, _ call) {
	if m.Slot(request, requestFlight).IsObject() {
		finishRequest(m, request, "abort")
	}
	if stateOf(request) == done {
		forgetResponse(m, request)
		m.SetSlot(request, requestState, semantics.Int(unsent))
	}
}

// advanceRequest is one networking task of a request.
func advanceRequest(m *machine, request *object, flight value) {
	h, what := hostOf(m), describeRequest(m, request)
	m.Fire(ruleRequest)
	watched := listens(m, request, "readystatechange") || listens(m, request, "progress")
	switch state := stateOf(request); {
	case h.Fails(m, what):
		how := "error"
		if m.Slot(request, requestTimeout).Int() > 0 && !hosting.Either(m, ruleIOFailure, h.here(m), what+" loses its connection", what+" times out") {
			how = "timeout"
		}
		finishRequest(m, request, how)
	case state == opened:
		m.SetSlot(request, requestExchange, web.NewExchange(m.Slot(request, requestURL)).Value())
		changeState(m, request, headersReceived)
	case state == headersReceived && watched && (m.Slot(request, requestMethod).Str() == "HEAD" || h.Fails(m, "reading a body from "+what)):
		if hosting.Either(m, ruleRequestPieces, h.here(m), "the empty body fires progress", "the empty body fires no progress") {
			fireProgress(m, request, "progress")
		}
		if m.Slot(request, requestFlight) == flight {
			finishRequest(m, request, "load")
		}
	case state == loading && (!watched || hosting.Either(m, ruleRequestPieces, h.here(m), "the body is complete", "another piece of the body arrives")):
		finishRequest(m, request, "load")
	default:
		if state == headersReceived || hosting.Either(m, ruleRequestPieces, h.here(m), "the piece fires readystatechange", "the piece fires only progress") {
			changeState(m, request, loading)
		}
		fireProgress(m, request, "progress")
	}
	if m.Slot(request, requestFlight) == flight {
		h.submit(m, native(m, requestAdvances), request.Value(), flight)
	}
}
