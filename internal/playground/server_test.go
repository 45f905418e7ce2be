package playground

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/orderchk/orderchk/oracle"
)

// The corpus has what real Node prints for such programs: see timeout-vs-immediate and timeout-descending.
const (
	race = `console.log('start');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));`
	sleep = `setTimeout(() => console.log('a'), 200);
setTimeout(() => console.log('b'), 100);`
)

// endless computes for ever, in a way that no shortcut sees through.
const endless = `let x = 1; while (x !== 0.5) x = (x * 3 + 1) % 1e9 + 1; console.log(x)`

var ample = Limits{Timeout: patience, MaxMemory: 1 << 30}

// A site is a playground that serves for the length of a test.
type site struct {
	testing.TB
	address net.Addr
}

func startSite(t testing.TB, limits Limits) site {
	t.Helper()
	listener, err := Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error)
	go func() { stopped <- Serve(t.Context(), listener, limits) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	})
	return site{t, listener.Addr()}
}

func (s site) url() string { return "http://" + s.address.String() + "/" }

func (s site) post(ctx context.Context, name string, r request) *http.Request {
	body, _ := json.Marshal(r)
	post, _ := http.NewRequestWithContext(ctx, http.MethodPost, s.url()+"api/"+name, strings.NewReader(string(body)))
	post.Header.Set("Content-Type", "application/json")
	return post
}

// A heard reply is a [reply] with a type.
type heard[T any] struct {
	Answer      T
	Error       *oracle.Error
	Provisional bool
}

// exchange returns the status of a request, and the last of its replies.
func exchange[T any](r *http.Request) (status int, last heard[T], err error) {
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, last, err
	}
	defer func() { _ = response.Body.Close() }()
	for decoder := json.NewDecoder(response.Body); decoder.More() && err == nil; {
		last = heard[T]{}
		err = decoder.Decode(&last)
	}
	return response.StatusCode, last, err
}

func ask[T any](s site, name string, r request) heard[T] {
	s.Helper()
	_, last, err := exchange[T](s.post(s.Context(), name, r))
	if err != nil {
		s.Fatal(err)
	}
	return last
}

func answer[T any](s site, name string, r request) T {
	s.Helper()
	last := ask[T](s, name, r)
	if last.Error != nil {
		s.Fatalf("%s: %s", name, last.Error.Message)
	}
	return last.Answer
}

func TestListensOnLoopback(t *testing.T) {
	if address := startSite(t, ample).address.String(); !strings.HasPrefix(address, "127.0.0.1:") {
		t.Errorf("it listens on %s", address)
	}
}

func TestGuards(t *testing.T) {
	s := startSite(t, ample)
	own := s.address.String()
	_, port, _ := net.SplitHostPort(own)
	body := func(text string) func(*http.Request) {
		return func(r *http.Request) {
			r.Body, r.ContentLength = io.NopCloser(strings.NewReader(text)), int64(len(text))
		}
	}
	origin := func(value string) func(*http.Request) { return func(r *http.Request) { r.Header.Set("Origin", value) } }
	for name, c := range map[string]struct {
		change func(*http.Request)
		want   int
	}{
		"own origin":       {origin("http://" + own), http.StatusOK},
		"localhost":        {func(r *http.Request) { r.Host = "localhost:" + port }, http.StatusOK},
		"foreign host":     {func(r *http.Request) { r.Host = "other.example:" + port }, http.StatusForbidden},
		"host's prefix":    {func(r *http.Request) { r.Host = "localhost.example:" + port }, http.StatusForbidden},
		"page, foreign":    {func(r *http.Request) { r.Host, r.Method, r.URL.Path = "other.example", http.MethodGet, "/" }, http.StatusForbidden},
		"foreign origin":   {origin("http://other.example"), http.StatusForbidden},
		"other port":       {origin("http://127.0.0.1:1"), http.StatusForbidden},
		"opaque origin":    {origin("null"), http.StatusForbidden},
		"form":             {func(r *http.Request) { r.Header.Set("Content-Type", "text/plain") }, http.StatusUnsupportedMediaType},
		"not JSON":         {body("{"), http.StatusBadRequest},
		"long snippet":     {body(`{"source":"` + strings.Repeat(" ", maxSourceBytes+1) + `"}`), http.StatusRequestEntityTooLarge},
		"long request":     {body(strings.Repeat(" ", maxRequestBytes+1)), http.StatusRequestEntityTooLarge},
		"longest, escaped": {body(`{"source":"` + strings.Repeat(`\u0020`, maxSourceBytes) + `"}`), http.StatusOK},
	} {
		r := s.post(t.Context(), "orders", request{Source: race})
		c.change(r)
		status, last, err := exchange[overview](r)
		if err != nil || status != c.want || (last.Error == nil) != (c.want == http.StatusOK) {
			t.Errorf("%s: status %d, refusal %+v, error %v; want %d", name, status, last.Error, err, c.want)
		}
	}
}

func TestPolicyIsStrict(t *testing.T) {
	response, err := http.Get(startSite(t, ample).url())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	policy := response.Header.Get("Content-Security-Policy")
	for _, want := range []string{"default-src 'none'", "script-src 'sha256-", "connect-src 'self'", "frame-ancestors 'none'"} {
		if !strings.Contains(policy, want) || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy is %q, want %q and nothing unsafe", policy, want)
		}
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	s := startSite(t, ample)
	for _, c := range []struct {
		name    string
		request request
		want    string
	}{
		{"orders", request{Source: "let x = ;"}, "expected an expression"},
		{"orders", request{Hosts: []string{"deno"}}, "no host named"},
		{"orders", request{Hosts: []string{"node", "node", "node"}}, "at most two"},
		{"run", request{Source: race, Route: "x"}, "does not name a run"},
		{"run", request{Source: race, Route: "1_0_0.99"}, "no such run"},
		{"quiz", request{Topic: "cooking"}, "no topic named"},
	} {
		if got := ask[any](s, c.name, c.request).Error; got == nil || !strings.Contains(got.Message, c.want) {
			t.Errorf("%s %+v: got %+v, want %q", c.name, c.request, got, c.want)
		}
	}
}

func TestSnippetReadsNoFiles(t *testing.T) {
	const secret = "console.log('from the disk')"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "other.js"), []byte(secret), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	s := startSite(t, ample)
	for _, source := range []string{
		`new Worker('other.js')`, `<script src="other.js"></script>`, `require('./other.js')`, `import './other.js'`,
		`console.log(require('fs').readFileSync('other.js', 'utf8'))`,
	} {
		last := ask[any](s, "orders", request{Source: source})
		if got := fmt.Sprint(last.Answer); strings.Contains(got, "from the disk") || last.Answer == nil && last.Error == nil {
			t.Errorf("%s gives %s", source, got)
		}
	}
}

// Picking an order in the diagram must lead to a run that prints it.
func TestRoutesLeadToTheirOrders(t *testing.T) {
	s := startSite(t, ample)
	for _, e := range examples() {
		r := request{Source: e.Source, Module: e.Module, All: true}
		if e.Host != "" {
			r.Hosts = []string{e.Host}
		}
		for _, v := range answer[overview](s, "orders", r).Verdicts {
			for _, listed := range v.Orders[:min(len(v.Orders), 4)] {
				r.Hosts, r.Route = []string{v.Host}, listed.Route
				if got := answer[run](s, "run", r).Order; !reflect.DeepEqual(got, listed) {
					t.Errorf("%s on %s: the run is %+v, want %+v", e.Name, v.Host, got, listed)
				}
			}
		}
	}
}

func TestReproSuitsItsHost(t *testing.T) {
	s := startSite(t, ample)
	for host, want := range map[string]bool{"node": false, "browser": true} {
		r := request{Source: sleep, Hosts: []string{host}}
		r.Route = answer[overview](s, "orders", r).Verdicts[0].Orders[1].Route
		repro := answer[string](s, "repro", r)
		if heading, _, _ := strings.Cut(repro, "\n"); strings.Contains(heading, "in a browser") != want || !strings.Contains(repro, sleep) {
			t.Errorf("on %s the repro is:\n%s", host, repro)
		}
	}
}

func TestAnswersStaySmall(t *testing.T) {
	s := startSite(t, ample)
	r := request{Source: `for (let i = 0; i < 3000; i++) console.log('x'.repeat(5000))`, Hosts: []string{"node"}}
	r.Route = answer[overview](s, "orders", r).Verdicts[0].Orders[0].Route
	for _, name := range []string{"orders", "run"} {
		if size := len(answer[json.RawMessage](s, name, r)); size > 2<<20 {
			t.Errorf("%s: 15 MB of output give an answer of %d bytes", name, size)
		}
	}
}

func TestTimeLimitGivesUnknown(t *testing.T) {
	s := startSite(t, Limits{Timeout: quickTime + 50*time.Millisecond, MaxMemory: ample.MaxMemory})
	last := ask[overview](s, "orders", request{Source: endless, Hosts: []string{"node"}})
	if last.Error != nil || last.Provisional || last.Answer.Verdicts[0].Report.Verdict != oracle.Unknown {
		t.Errorf("got %+v", last)
	}
}

// The search would hold the slow lane for an hour, if hanging up did not end it.
func TestHangingUpCancelsTheSearch(t *testing.T) {
	server := httptest.NewUnstartedServer(nil)
	s := site{t, server.Listener.Addr()}
	handler := newServer(s.address, Limits{Timeout: time.Hour, MaxMemory: ample.MaxMemory})
	server.Config.Handler = handler
	server.Start()
	defer server.Close()
	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	r := s.post(ctx, "orders", request{Source: endless, Hosts: []string{"node"}})
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	until := func(what string, lane chan struct{}, want int) {
		for deadline := time.Now().Add(patience); len(lane) != want; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("the search never " + what)
			}
		}
	}
	until("reached the slow lane", handler.lanes.slow, 1)
	hangUp()
	until("ended", handler.lanes.admitted, 0)
}
