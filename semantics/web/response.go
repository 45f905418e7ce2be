package web

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Response is https://fetch.spec.whatwg.org/#response-class.

// A Body says where the bytes of a response are.
type Body int

// The sorts of body.
const (
	NullBody Body = iota
	LocalBody
	RemoteBody
)

// The slots of a response.
const (
	responseExchange = iota
	responseBody
	responseText
	responseSignal
	responseUsed
)

var (
	// Response is the class of what fetch resolves with.
	Response          = &semantics.Builtin{Name: "Response", Unmodelled: "error json redirect"}
	responsePrototype = &semantics.Builtin{Name: "Response.prototype", Unmodelled: "type redirected body formData bytes textStream"}
	// Headers is the class of a request's headers, which the model only passes along.
	Headers          = &semantics.Builtin{Name: "Headers"}
	headersPrototype = &semantics.Builtin{Name: "Headers.prototype",
		Unmodelled: "delete has forEach entries keys values getSetCookie " + semantics.SymbolIterator}

	unknownBytes = hosting.UnknownObjects("bytes")
	// BodyArrives is the template of what ReadBody is given. It captures the response, the promise and the method's name.
	BodyArrives = &semantics.Builtin{}
)

func init() {
	Response.Construct = constructResponse
	this := func(m *machine, c call) *object {
		response := c.This.Branded(Response)
		if response == nil {
			throwTypeError(m)
		}
		return response
	}
	status := func(m *machine, c call) value { return Status(m, m.Slot(this(m, c), responseExchange).Object()) }
	members := []semantics.Member{
		semantics.Getter("status", status),
		semantics.Getter("ok", func(m *machine, c call) value {
			if code := status(m, c); code.Kind() == semantics.KindNumber {
				return semantics.Bool(code.Int() < 300)
			}
			return m.ApplyUnknown("<", status(m, c), semantics.Int(300))
		}),
		semantics.Getter("statusText", hosting.Returning(hosting.UnknownText("status text"))),
		semantics.Getter("url", hosting.Returning(hosting.UnknownText("url"))),
		semantics.Getter("headers", func(m *machine, _ call) value { return hosting.Instance(m, headersPrototype) }),
		semantics.Getter("bodyUsed", func(m *machine, c call) value { return m.Slot(this(m, c), responseUsed) }),
		semantics.Method("clone", 0, func(m *machine, c call) value {
			slots := this(m, c).Slots()
			if slots[responseUsed].Bool() {
				throwTypeError(m)
			}
			return newResponse(m, slots[responseExchange].Object(), Body(slots[responseBody].Int()), slots[responseText], slots[responseSignal]).Value()
		}),
	}
	for _, name := range []string{"text", "json", "blob", "arrayBuffer"} {
		members = append(members, semantics.Method(name, 0, func(m *machine, c call) value {
			return awaited(m, func(promise *object) { readBody(m, this(m, c), promise, name) })
		}))
	}
	hosting.DefineClass(Response, responsePrototype, members...)
	BodyArrives.Call = finishBody

	Headers.Construct = func(m *machine, _ call) value { return hosting.Instance(m, headersPrototype) }
	ignored := hosting.Returning(semantics.Undefined)
	hosting.DefineClass(Headers, headersPrototype, semantics.Method("append", 2, ignored), semantics.Method("set", 2, ignored),
		semantics.Method("get", 1, hosting.Returning(hosting.UnknownText("header"))))
	console.Register(Response, hosting.PrintsAs("response"))
	console.Register(headersPrototype, hosting.PrintsAs("headers"))
}

// BodyText returns the text of a response.
func BodyText() value { return hosting.UnknownLines("body") }

// BodyBytes returns a response as a Blob or an ArrayBuffer.
func BodyBytes(m *machine) value { return hosting.Instance(m, unknownBytes) }

func newResponse(m *machine, exchange *object, body Body, text, signal value) *object {
	return semantics.NewBranded(Response, m.Intrinsic(responsePrototype), exchange.Value(), semantics.Int(int(body)), text, signal, semantics.False)
}

func constructResponse(m *machine, c call) value {
	body, text, status := NullBody, semantics.String(""), 200
	if c.Arg(0).IsObject() {
		m.Refuse("a Response whose body is not a string")
	} else if !c.Arg(0).IsNullish() {
		body, text = LocalBody, semantics.Text(m.ToText(c.Arg(0)))
	}
	if given := hosting.Option(m, c.Arg(1), "status"); !given.IsUndefined() {
		status = int(uint16(m.ToInt32(given)))
	}
	if status < 200 || status > 599 {
		m.ThrowRangeError("%s", semantics.Placeholder("message"))
	} else if body != NullBody && (status == 204 || status == 205 || status == 304) {
		throwTypeError(m)
	}
	exchange := NewExchange(semantics.String(""))
	m.SetSlot(exchange, exchangeStatus, semantics.Int(status))
	response := newResponse(m, exchange, body, text, semantics.Undefined)
	m.SetProto(response, m.ProtoFor(c.NewTarget, responsePrototype))
	return response.Value()
}

// readBody is https://fetch.spec.whatwg.org/#concept-body-consume-body.
func readBody(m *machine, response, promise *object, method string) {
	body := Body(m.Slot(response, responseBody).Int())
	if m.Slot(response, responseUsed).Bool() {
		throwTypeError(m)
	}
	m.SetSlot(response, responseUsed, semantics.Bool(body != NullBody))
	if signal := m.Slot(response, responseSignal); signal.IsObject() && abortEndsRead(m) {
		follow(m, signal, promise)
	}
	networkOf(m).ReadBody(m, body, hosting.Closure(m, BodyArrives, response.Value(), promise.Value(), semantics.String(method)))
}

// abortEndsRead chooses whether an abort rejects a read at once. Otherwise the read's own task sees it, or is too late to.
func abortEndsRead(m *machine) bool {
	return hosting.Either(m, RuleBody, m.Span(), "an abort would end the read at once", "the read would outlast an abort")
}

func finishBody(m *machine, c call) value {
	network, slots := networkOf(m), c.Callee.Slots()
	response, promise, method := slots[0].Object(), slots[1].Object(), slots[2].Str()
	result := m.Slot(response, responseText)
	m.Fire(RuleBody)
	thrown, threw := m.Try(func() {
		url := m.Slot(m.Slot(response, responseExchange).Object(), exchangeURL).Str()
		if reason, aborted := network.Aborted(m, m.Slot(response, responseSignal)); aborted &&
			hosting.Either(m, RuleBody, m.Span(), "the abort ends the read", "the body was complete before the abort") {
			m.Throw(reason)
		}
		switch {
		case Body(m.Slot(response, responseBody).Int()) == RemoteBody && network.Fails(m, "reading the body of "+DescribeRequest(url)):
			m.Throw(network.NetworkError(m, true))
		case method == "json":
			result = builtin.ParseJSON(m, result)
		case method != "text":
			result = BodyBytes(m)
		}
	})
	if threw {
		result = thrown
	}
	hosting.Settle(m, promise, result, threw)
	return semantics.Undefined
}
