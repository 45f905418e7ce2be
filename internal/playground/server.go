// Package playground is the page behind `orderchk serve` and `orderchk explain --html`.
//
// The page only draws: every verdict, step and sentence comes from Go as JSON. Served, it asks
// the server, which keeps no state. As a file, it carries the answers with it.
package playground

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/orderchk/orderchk/internal/quiz"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

// Limits bound what the page can ask for.
type Limits struct {
	Timeout   time.Duration // of one search
	MaxMemory int64         // the heap of the whole process, past which searches stop
}

const (
	maxRequestBytes = 512 << 10 // room for the largest snippet, even if JSON escapes all of it
	maxHeaderBytes  = 16 << 10
	transferTime    = 10 * time.Second // for a client to send a request, or to take an answer
)

// Listen opens a port on 127.0.0.1, or any free one for 0.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers on a listener from [Listen] until ctx ends, and closes it.
func Serve(ctx context.Context, listener net.Listener, limits Limits) error {
	s := &http.Server{
		Handler: newServer(listener.Addr(), limits), MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: transferTime, IdleTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = s.Close() })() // an error in closing leaves nothing to do
	if err := s.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

type server struct {
	hosts  []string // the values of the Host header that mean this server
	routes *http.ServeMux
	lanes  *lanes
}

func newServer(address net.Addr, limits Limits) *server {
	_, port, _ := net.SplitHostPort(address.String())
	s := &server{hosts: []string{"127.0.0.1:" + port, "localhost:" + port}, routes: http.NewServeMux(), lanes: newLanes(limits)}
	if port == "80" { // which a browser leaves out
		s.hosts = append(s.hosts, "127.0.0.1", "localhost")
	}
	s.routes.HandleFunc("GET /{$}", servePage())
	for name, q := range map[string]question{
		"orders": askOrders, "run": askRun, "graph": askGraph, "guess": askGuess, "repro": askRepro, "quiz": askQuiz,
	} {
		s.routes.HandleFunc("POST /api/"+name, s.answer(q))
	}
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	h.Set("Cache-Control", "no-store")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	// Another site can point its own name at 127.0.0.1, which Host gives away, or post here, which Origin does.
	foreign := slices.ContainsFunc(r.Header.Values("Origin"), func(origin string) bool { return origin != "http://"+r.Host })
	if foreign || !slices.Contains(s.hosts, r.Host) {
		refuse(w, http.StatusForbidden, lang.Input, "the playground answers only its own page, at http://"+s.hosts[0])
		return
	}
	s.routes.ServeHTTP(w, r)
}

func servePage() http.HandlerFunc {
	p := newPage(setup{Examples: examples(), Hosts: oracle.Hosts(), Topics: quiz.Topics(), Levels: quiz.MaxLevel})
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", p.policy+"; frame-ancestors 'none'")
		fmt.Fprint(w, p.html)
	}
}

// A reply is one line of a response. A provisional one is followed by a better one, if there is time for it.
type reply struct {
	Answer      any           `json:"answer,omitempty"`
	Error       *oracle.Error `json:"error,omitempty"`
	Provisional bool          `json:"provisional,omitempty"`
}

const repliesType = "application/x-ndjson"

func refuse(w http.ResponseWriter, status int, kind lang.Kind, message string) {
	w.Header().Set("Content-Type", repliesType)
	w.WriteHeader(status)
	send(w, reply{Error: &oracle.Error{Kind: kind, Message: message}})
}

// send drops a reply that the client does not take.
func send(w http.ResponseWriter, r reply) {
	control := http.NewResponseController(w)
	_ = control.SetWriteDeadline(time.Now().Add(transferTime))
	_ = json.NewEncoder(w).Encode(r)
	_ = control.Flush()
	_ = control.SetWriteDeadline(time.Time{})
}

func (s *server) answer(q question) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !s.lanes.admit() {
			w.Header().Set("Retry-After", "1")
			refuse(w, http.StatusServiceUnavailable, lang.Limit, "the playground has too many questions waiting")
			return
		}
		defer s.lanes.leave()
		request, ok := read(w, r)
		if !ok {
			return
		}
		w.Header().Set("Content-Type", repliesType)
		s.lanes.run(r.Context(), func(ctx context.Context, limits Limits) reply {
			return put(ctx, q, request, limits)
		}, func(r reply) { send(w, r) })
	}
}

// read returns the request, or refuses it.
func read(w http.ResponseWriter, r *http.Request) (request, bool) {
	var asked request
	// No form can send this type, and no other site's script without asking first.
	if r.Header.Get("Content-Type") != "application/json" {
		refuse(w, http.StatusUnsupportedMediaType, lang.Input, "a question must be application/json")
		return asked, false
	}
	// Only once the body has been read to its end does the server notice that a client has gone.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	_ = http.NewResponseController(w).SetReadDeadline(time.Time{}) // which would otherwise cancel a long search
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	if err == nil {
		err = json.Unmarshal(body, &asked)
	}
	switch {
	case tooLarge || len(asked.Source) > maxSourceBytes || len(asked.Guess) > maxSourceBytes:
		refuse(w, http.StatusRequestEntityTooLarge, lang.Limit,
			fmt.Sprintf("the playground takes at most %d KiB; the command line takes more", maxSourceBytes>>10))
	case err != nil:
		refuse(w, http.StatusBadRequest, lang.Input, "the question cannot be read: "+err.Error())
	default:
		return asked, true
	}
	return asked, false
}
