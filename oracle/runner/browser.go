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

const (
	browserPatience = 3 * time.Minute // how long a browser may take to start
	longestRun      = 24 * time.Hour  // within what a page's timer can wait
)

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
	running   atomic.Pointer[Program]
	exited    chan struct{}
	stop      func() error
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
func (b *Browser) Run(ctx context.Context, p Program) (result Result, err error) {
	b.turn.Lock()
	defer b.turn.Unlock()
	if b.session == nil {
		if b.session, err = startSession(ctx, b.Name); err != nil {
			return Result{}, err
		}
	}
	limit := min(cmp.Or(b.Timeout, DefaultTimeout), longestRun)
	b.session.running.Store(&p)
	b.session.documents <- document(p, limit)
	report, err := b.session.await(ctx, 2*limit)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return Result{Status: TimedOut, Exit: -1}, b.endSession() // the program never yields
	}
	if err != nil {
		return Result{}, errors.Join(fmt.Errorf("running %s: %w", b.Name, err), b.endSession())
	}
	return report.result(), nil
}

func (r pageReport) result() Result {
	result := Result{Diagnostics: strings.Join(r.Errors, "\n")}
	if len(r.Lines) > 0 {
		result.Lines, result.Stdout = unmark(strings.Join(r.Lines, "\n") + "\n")
	}
	switch {
	case r.Flooded:
		result.Status, result.Exit = Flooded, -1
	case r.Cut:
		result.Status, result.Exit = TimedOut, -1
	case r.Unreadable != "":
		result.Status, result.Exit, result.Diagnostics = Unreadable, -1, r.Unreadable
	}
	return result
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
	s.running.Store(&Program{})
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
	isolate(w.Header(), r.Host)
	run := s.running.Load()
	name, ours := strings.CutPrefix(r.URL.Path, s.prefix)
	switch {
	case r.URL.Host != "": // the browser asks its proxy for another server
		w.WriteHeader(http.StatusForbidden)
	case ours && name == "":
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, hostPage())
	case ours && name == nextPath:
		s.exchange(w, r)
	case ours && run.Load != nil && r.Header.Get("Sec-Fetch-Dest") == "script":
		script, err := run.Load(name)
		if w.Header().Set("Content-Type", "text/javascript; charset=utf-8"); err != nil {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(script)
	default:
		answer(w, r, run.Seed != 0)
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
