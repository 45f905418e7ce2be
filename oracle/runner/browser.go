package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// browserPatience is how long a browser may take to start, and how long past its limit a run may stay silent.
const browserPatience = time.Minute

// ErrUnreadable is wrapped by the error of a run whose output a page cannot show as text, such as a printed promise.
var ErrUnreadable = errors.New("a page cannot record")

// A Browser is a headless Chromium or Firefox that runs each program in a new frame of a page
// on a loopback server. It is safe for concurrent use, and runs one program at a time.
type Browser struct {
	Name    string
	Timeout time.Duration // per run; zero means DefaultTimeout

	turn    sync.Mutex
	session *session // nil after a run that had to be killed
}

// A session is one process of a browser, with its server.
type session struct {
	prefix    string // of the host page's path, which other local users cannot guess
	documents chan string
	reports   chan pageReport
	running   atomic.Pointer[pageRun]
	exited    chan struct{}
	stop      func() error
}

type pageRun struct {
	files map[string]string
	slow  bool
}

// StartBrowser starts one of [Browsers]. The caller must Close it.
func StartBrowser(ctx context.Context, name string) (*Browser, error) {
	s, err := startSession(ctx, name)
	if err != nil {
		return nil, err
	}
	return &Browser{Name: name, session: s}, nil
}

// Close ends the browser's processes and removes its profile.
func (b *Browser) Close() error {
	b.turn.Lock()
	defer b.turn.Unlock()
	return b.endSession()
}

func (b *Browser) endSession() error {
	s := b.session
	if b.session = nil; s == nil {
		return nil
	}
	return s.stop()
}

// Run runs p once: as an inline script, or as the whole page if its name ends in .html.
// Uncaught errors do not end a page, so they are only among the Diagnostics.
func (b *Browser) Run(ctx context.Context, p Program) (Result, error) { return b.Perturbed(ctx, p, 0) }

// Perturbed is Run with stalls and slow responses, unless seed is 0.
func (b *Browser) Perturbed(ctx context.Context, p Program, seed uint32) (result Result, err error) {
	b.turn.Lock()
	defer b.turn.Unlock()
	if b.session == nil {
		if b.session, err = startSession(ctx, b.Name); err != nil {
			return Result{}, err
		}
	}
	limit := cmp.Or(b.Timeout, DefaultTimeout)
	b.session.running.Store(&pageRun{p.Files, seed != 0})
	b.session.documents <- document(p, seed, limit)
	report, err := b.session.await(ctx, 2*limit)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return Result{Status: TimedOut, Exit: -1}, b.endSession() // the program never yields
	}
	if err != nil {
		return Result{}, errors.Join(fmt.Errorf("running %s: %w", b.Name, err), b.endSession())
	}
	return report.result()
}

func (r pageReport) result() (Result, error) {
	if r.Unreadable != "" {
		return Result{}, fmt.Errorf("%w %s as text: print strings and numbers instead", ErrUnreadable, r.Unreadable)
	}
	result := Result{Diagnostics: strings.Join(r.Errors, "\n")}
	if len(r.Lines) > 0 {
		result.Lines, result.Stdout = unmark(strings.Join(r.Lines, "\n") + "\n")
	}
	switch {
	case r.Flooded:
		result.Status, result.Exit = Flooded, -1
	case r.Cut:
		result.Status, result.Exit = TimedOut, -1
	}
	return result, nil
}

func startSession(ctx context.Context, name string) (*session, error) {
	if _, err := FindBrowser(name); err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, fmt.Errorf("serving a page for %s: %w", name, err)
	}
	s := &session{
		prefix: "/" + rand.Text() + "/", documents: make(chan string, 1), reports: make(chan pageReport, 1), exited: make(chan struct{}),
	}
	s.running.Store(&pageRun{})
	server := &http.Server{Handler: s, ReadHeaderTimeout: browserPatience}
	go func() { _ = server.Serve(listener) }() // until Close
	endBrowser, err := s.launch(name, listener.Addr().(*net.TCPAddr))
	s.stop = func() error { return errors.Join(endBrowser(), server.Close()) }
	if err == nil {
		_, err = s.await(ctx, browserPatience) // the page's first request
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting %s: %w", name, err), s.stop())
	}
	return s, nil
}

// launch starts the browser. Even with an error it returns the function that cleans up.
func (s *session) launch(name string, server *net.TCPAddr) (end func() error, err error) {
	profile, err := os.MkdirTemp("", "orderchk-")
	if err != nil {
		return func() error { return nil }, err
	}
	end = func() error { return removeProfile(profile) }
	cmd, err := browserCommand(name, profile, "http://"+server.String()+s.prefix, server)
	if err != nil {
		return end, err
	}
	killGroup, err := startGroup(cmd)
	if err != nil {
		return end, err
	}
	go func() {
		_ = cmd.Wait() // any exit is too early
		close(s.exited)
	}()
	return func() error {
		killGroup()
		<-s.exited
		return removeProfile(profile)
	}, nil
}

// removeProfile tries for a while, since a process that was just killed may finish a write.
func removeProfile(dir string) (err error) {
	for range 20 {
		if err = os.RemoveAll(dir); err == nil {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	return err
}

func (s *session) await(ctx context.Context, limit time.Duration) (pageReport, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	select {
	case report := <-s.reports:
		return report, nil
	case <-s.exited:
		return pageReport{}, errors.New("the browser exited")
	case <-ctx.Done():
		return pageReport{}, ctx.Err()
	}
}

// ServeHTTP serves the host page, the program's files, and an answer to any other request.
func (s *session) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	isolate(w.Header())
	run := s.running.Load()
	name, ours := strings.CutPrefix(r.URL.Path, s.prefix)
	file, isFile := run.files[name]
	switch {
	case r.URL.Host != "": // the browser asks its proxy for another server
		w.WriteHeader(http.StatusForbidden)
	case ours && name == "":
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, hostPage)
	case ours && name == nextPath:
		s.exchange(w, r)
	case ours && isFile:
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		_, _ = io.WriteString(w, file)
	default:
		answer(w, r, run.slow)
	}
}

// exchange takes the report of one run, and replies with the document of the next.
func (s *session) exchange(w http.ResponseWriter, r *http.Request) {
	var report pageReport
	if body, err := io.ReadAll(io.LimitReader(r.Body, DefaultMaxOutput)); err != nil || json.Unmarshal(body, &report) != nil {
		report.Flooded = true
	}
	select {
	case s.reports <- report:
	case <-r.Context().Done():
	}
	select {
	case page := <-s.documents:
		_, _ = io.WriteString(w, page)
	case <-r.Context().Done():
	}
}
