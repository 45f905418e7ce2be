package web

import (
	"path"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// fetch is https://fetch.spec.whatwg.org/#fetch-method. No request is made: a response is a placeholder.

// The rules of fetch, on every host.
var (
	RuleFetch = &semantics.Rule{Name: "fetch", Source: "https://fetch.spec.whatwg.org/#fetch-method",
		Summary: "A response arrives at any later time, in any order with others."}
	RuleBody = &semantics.Rule{Name: "body-read", Source: "https://fetch.spec.whatwg.org/#concept-body-consume-body",
		Summary: "Reading a body is a second wait. In a browser it needs a task; Node may finish it among the microtasks."}
)

// A Network is a host that has fetch. Its signals are undefined where the program gave none.
type Network interface {
	// Submit starts I/O that ends at any later time, and then calls f.
	Submit(m *machine, f value, args ...value)
	// Fails reports whether the I/O that what describes fails, and branches if it may.
	Fails(m *machine, what string) bool
	// Missing reports whether there is nothing at a URL.
	Missing(url string) bool
	// StartFetch checks the arguments of fetch, and returns its signal.
	StartFetch(m *machine, url string, options value) (signal value)
	Aborted(m *machine, signal value) (reason value, aborted bool)
	OnAbort(m *machine, signal, f value)
	// Promptly calls f before the running task ends.
	Promptly(m *machine, f value)
	// ReadBody calls f once a body has been read.
	ReadBody(m *machine, body Body, f value)
	// NetworkError returns the error of a failed request, or of a body that broke off.
	NetworkError(m *machine, inBody bool) value
}

func networkOf(m *machine) Network { return m.Host.(Network) }

var (
	// Fetch is the global function.
	Fetch = &semantics.Builtin{Name: "fetch", Length: 1}

	// AbortFetch is the template of what fetch gives to OnAbort. It captures a promise and a signal.
	AbortFetch = &semantics.Builtin{}
	// FetchArrives is what fetch gives to Submit. It takes the promise, the URL and the signal.
	FetchArrives = &semantics.Builtin{}

	rejectWith = &semantics.Builtin{Call: func(m *machine, c call) value {
		m.Reject(m.Slot(c.Callee, 0).Object(), m.Slot(c.Callee, 1))
		return semantics.Undefined
	}}
)

func init() {
	Fetch.Call = func(m *machine, c call) value {
		return awaited(m, func(promise *object) { startFetch(m, c, promise) })
	}
	FetchArrives.Call = func(m *machine, c call) value {
		network, promise, url, signal := networkOf(m), c.Arg(0).Object(), c.Arg(1), c.Arg(2)
		switch _, aborted := network.Aborted(m, signal); {
		case aborted:
		case network.Fails(m, DescribeRequest(url.Str())):
			m.Reject(promise, network.NetworkError(m, false))
		default:
			m.Fire(RuleFetch)
			m.Resolve(promise, newResponse(m, NewExchange(url), RemoteBody, BodyText(), signal).Value())
		}
		return semantics.Undefined
	}
	AbortFetch.Call = func(m *machine, c call) value {
		reason, _ := networkOf(m).Aborted(m, m.Slot(c.Callee, 1))
		networkOf(m).Promptly(m, hosting.Closure(m, rejectWith, m.Slot(c.Callee, 0), reason))
		return semantics.Undefined
	}
}

// awaited runs the body of a function that returns a promise, which an exception promptly rejects.
func awaited(m *machine, body func(promise *object)) value {
	promise := m.NewPromise()
	if thrown, threw := m.Try(func() { body(promise) }); threw {
		networkOf(m).Promptly(m, hosting.Closure(m, rejectWith, promise.Value(), thrown))
	}
	return promise.Value()
}

// follow has a signal reject a promise, and throws its reason if it is already aborted.
func follow(m *machine, signal value, promise *object) {
	if reason, aborted := networkOf(m).Aborted(m, signal); aborted {
		m.Throw(reason)
	}
	if signal.IsObject() {
		networkOf(m).OnAbort(m, signal, hosting.Closure(m, AbortFetch, promise.Value(), signal))
	}
}

func throwTypeError(m *machine) { m.ThrowTypeError("%s", semantics.Placeholder("message")) }

func startFetch(m *machine, c call, promise *object) {
	url, options := m.ToText(c.Arg(0)), c.Arg(1)
	if len(c.Args) == 0 || !options.IsNullish() && !options.IsObject() {
		throwTypeError(m)
	}
	CheckURL(m, url)
	method := "GET"
	if given := hosting.Option(m, options, "method"); !given.IsUndefined() {
		method = strings.ToUpper(m.ToString(given))
	}
	if !IsMethod(method) || method == "HEAD" {
		m.Refuse("fetch with this method")
	}
	if mode := hosting.Option(m, options, "mode"); !mode.IsUndefined() && m.ToString(mode) != "cors" {
		m.Refuse("fetch with this mode")
	}
	signal := networkOf(m).StartFetch(m, url, options)
	if method == "GET" && !hosting.Option(m, options, "body").IsNullish() {
		throwTypeError(m)
	}
	follow(m, signal, promise)
	networkOf(m).Submit(m, m.Intrinsic(FetchArrives).Value(), promise.Value(), semantics.Text(url), signal)
}

// IsMethod reports whether name is one of HTTP's usual methods.
func IsMethod(name string) bool {
	return semantics.HasWord("GET POST PUT PATCH DELETE HEAD OPTIONS", strings.ToUpper(name))
}

// Scheme returns the scheme of a URL in lower case, or nothing if it is relative.
func Scheme(url string) string {
	scheme, _, found := strings.Cut(url, ":")
	if !found || strings.ContainsAny(scheme, "/?#") || strings.Contains(scheme, semantics.PlaceholderOpen) {
		return ""
	}
	return strings.ToLower(scheme)
}

// CheckURL refuses a URL that does not go to a server, such as data:.
func CheckURL(m *machine, url string) {
	if scheme := Scheme(url); scheme != "" && scheme != "http" && scheme != "https" {
		m.Refuse("a request for a " + scheme + ": URL")
	}
}

// DescribeRequest names a request in a report.
func DescribeRequest(url string) string { return "the request for " + semantics.ShowPlaceholders(url) }

// MatchesURL reports whether the last part of a URL's path matches one of the globs.
func MatchesURL(globs []string, url string) bool {
	url, _, _ = strings.Cut(url, "?")
	return slices.ContainsFunc(globs, func(glob string) bool {
		matches, _ := path.Match(glob, path.Base(url)) // the globs were checked
		return matches
	})
}
