package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/orderchk/orderchk/internal/playground"
	"github.com/orderchk/orderchk/lang"
)

func serveCommand() command {
	return command{
		name: "serve", usage: "[flags]", action: &serveAction{},
		summary: "Start the playground on 127.0.0.1: edit a program, see its orders and step through them.",
		examples: `orderchk serve
orderchk serve --port 8080 --timeout 20s`,
	}
}

// usualPort is tried first, so that a link to the playground works again after a restart.
const usualPort = 7411

type serveAction struct {
	Port      *count `placeholder:"N" help:"The port to listen on; 0 is any free one. Default: 7411, or any if that is taken."`
	Timeout   bound  `placeholder:"D" default:"5s" help:"Stop each search after this long."`
	MaxMemory size   `placeholder:"SIZE" default:"1GiB" help:"Stop searches when the server needs more memory."`
}

// longestServeTimeout keeps one forgotten tab from holding the server.
const longestServeTimeout = time.Hour

func (a *serveAction) run(ctx context.Context, s *session) (status, error) {
	port := usualPort
	if a.Port != nil {
		port = int(*a.Port)
	}
	switch timeout := a.Timeout.limit; {
	case port > math.MaxUint16:
		return badInput, usageError("serve", "--port: %d is not a port from 0 to %d", port, math.MaxUint16)
	case timeout == nil || *timeout == 0 || *timeout > longestServeTimeout:
		return badInput, usageError("serve", "--timeout: the playground needs a time limit above 0, and of at most 1h")
	}
	listener, err := playground.Listen(port)
	if err != nil && a.Port == nil {
		listener, err = playground.Listen(0)
	}
	if err != nil {
		return badInput, &lang.Diagnostic{Kind: lang.Input, Message: err.Error(), Help: "choose another --port, or 0 for any free one"}
	}
	fmt.Fprintf(s.out, "The playground is at http://%s/ (Ctrl-C to stop)\n", listener.Addr())
	_ = s.flush() // a failed write comes back from the last flush
	limitMemory(int64(a.MaxMemory))
	// Searches stop short of the limit, which leaves room for garbage, requests and the runtime itself.
	return answered, playground.Serve(ctx, listener, playground.Limits{Timeout: *a.Timeout.limit, MaxMemory: int64(a.MaxMemory) / 2})
}
