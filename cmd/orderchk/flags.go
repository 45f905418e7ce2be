package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/orderchk/orderchk/oracle"
)

// programFlags say how a program is read, where it runs, what may be assumed and how long a search may take.
// Every command that asks about a program embeds them.
type programFlags struct {
	Eval       *string  `short:"e" placeholder:"CODE" help:"Take the program from CODE, not from a file."`
	Host       []string `placeholder:"HOST" help:"Where the program runs: ${hosts}. Repeat it to compare. By default the APIs that it uses decide. node is whatever Node 22, 24 or 26 can do."`
	Module     bool     `help:"Treat the program as an ES module. Otherwise its extension decides, then its syntax."`
	MaxStall   bound    `placeholder:"D" default:"any" help:"Assume that the process never stalls for longer, such as 5ms."`
	MaxIO      bound    `name:"max-io" placeholder:"D" default:"any" help:"Assume that no I/O takes longer, such as 2s."`
	NoIOErrors bool     `name:"no-io-errors" help:"Assume that I/O succeeds."`
	Missing    []string `placeholder:"GLOB" sep:"none" help:"Files whose base name matches do not exist. Repeatable."`
	IO         []string `name:"io" placeholder:"NAME" help:"Treat a function that the program calls but does not define, such as db.query, as I/O that takes a callback. Repeatable."`
	IOPromise  []string `name:"io-promise" placeholder:"NAME" help:"Likewise, as I/O that returns a promise."`
	User       []string `placeholder:"'EVENT TARGET'" sep:"none" help:"Let a page's user cause an event between any two tasks, such as 'click #save'. Repeatable."`
	PoolSize   poolSize `placeholder:"N|any" default:"4" help:"Threads in Node's pool."`
	Timeout    bound    `placeholder:"D" help:"Stop searching a program after this long. Default: 30s, and less for a second host once the first has answered."`
	MaxMemory  size     `placeholder:"SIZE" default:"2GiB" help:"Stop a search that needs more memory."`
	JSON       bool     `name:"json" help:"Print one JSON object a line, for each file and host."`
}

// Validate is called by kong, so that a bad flag is refused once and not for each file.
func (f *programFlags) Validate() error {
	for _, host := range f.Host {
		if !slices.Contains(oracle.Hosts(), host) {
			return fmt.Errorf("--host: there is no host named %q; the hosts are %s", host, strings.Join(oracle.Hosts(), ", "))
		}
	}
	for _, glob := range f.Missing {
		if _, err := filepath.Match(glob, ""); err != nil {
			return fmt.Errorf("--missing: %q is not a valid pattern", glob)
		}
	}
	if f.Timeout.limit != nil && *f.Timeout.limit == 0 {
		return fmt.Errorf("--timeout: 0 leaves no time to search; for no limit, give %q", anyValue)
	}
	return nil
}

func (f *programFlags) timeout() time.Duration {
	switch {
	case f.Timeout.limit != nil:
		return *f.Timeout.limit
	case f.Timeout.given:
		return math.MaxInt64
	default:
		return oracle.DefaultTimeout
	}
}

// afterFirstHost returns the flags for a host that the user did not name, once the first has answered in
// the time spent. The two share the timeout. A host that can only add detail gets time in proportion to the first.
func (f programFlags) afterFirstHost(spent time.Duration, decides bool) *programFlags {
	limit := f.timeout() - spent
	if !decides && !f.Timeout.given {
		limit = min(limit, 2*spent)
	}
	f.Timeout.limit = new(max(limit.Round(time.Second/10), f.timeout()/10))
	return &f
}

// options returns the flags as the Go API takes them, without a host.
func (f *programFlags) options() oracle.Options {
	return oracle.Options{
		Module: f.Module, MaxStall: f.MaxStall.limit, MaxIO: f.MaxIO.limit, NoIOErrors: f.NoIOErrors,
		Missing: f.Missing, Declared: f.IO, DeclaredPromises: f.IOPromise, User: f.User,
		PoolSize: int(f.PoolSize), Timeout: f.timeout(), MaxMemory: int64(f.MaxMemory),
	}
}

// hosts returns the hosts on which to check a program.
func (f *programFlags) hosts(in input) []string {
	if len(f.Host) == 0 {
		return oracle.HostsFor(in.File, in.text, oracle.Options{Module: f.Module || in.module, User: f.User})
	}
	var hosts []string
	for _, host := range f.Host {
		if !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

const anyValue = "any"

// A bound is a duration, or none.
type bound struct {
	limit *time.Duration
	given bool
}

func (b *bound) UnmarshalText(text []byte) error {
	if b.given = true; string(text) == anyValue {
		b.limit = nil
		return nil
	}
	limit, err := time.ParseDuration(string(text))
	if err != nil || limit < 0 {
		return fmt.Errorf("%q is not a duration such as 5ms, 2s or 1m, or %q", text, anyValue)
	}
	b.limit = &limit
	return nil
}

// A size is a number of bytes.
type size int64

func (s *size) UnmarshalText(text []byte) error {
	lower := strings.ToLower(string(text))
	number := strings.TrimRight(lower, "kmgtib ")
	unit := strings.TrimSpace(lower[len(number):])
	bytes, err := strconv.ParseFloat(number, 64)
	if unit != "" && unit != "b" {
		power := strings.IndexByte("kmgt", unit[0]) + 1
		base := map[string]float64{"": 1024, "i": 1024, "ib": 1024, "b": 1000}[unit[1:]]
		bytes *= math.Pow(base, float64(power)) * float64(min(power, 1))
	}
	if err != nil || !(bytes >= 1<<20 && bytes < 1<<62) {
		return fmt.Errorf("%q is not a size of 1MiB or more, such as 500MiB or 2GiB", text)
	}
	*s = size(bytes)
	return nil
}

// A poolSize is a number of threads, or [oracle.AnyPoolSize].
type poolSize int

// maxPoolSize is MAX_THREADPOOL_SIZE in libuv's src/threadpool.c.
const maxPoolSize = 1024

func (p *poolSize) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if string(text) == anyValue {
		n = oracle.AnyPoolSize
	} else if err != nil || n < 1 || n > maxPoolSize {
		return fmt.Errorf("%q is not a number from 1 to %d, or %q", text, maxPoolSize, anyValue)
	}
	*p = poolSize(n)
	return nil
}

// A count is a whole number that is not negative.
type count int

func (c *count) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 30)
	if err != nil {
		return fmt.Errorf("%q is not a whole number from 0 to a billion", text)
	}
	*c = count(n)
	return nil
}
