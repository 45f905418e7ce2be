//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// startServe runs orderchk serve, and returns its address and a function that stops it and returns its peak memory.
func startServe(t testing.TB, flags ...string) (url string, stop func() (mebibytes float64)) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "orderchk", append([]string{"serve", "--port", "0"}, flags...)...)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	_, port, found := strings.Cut(line, "http://127.0.0.1:")
	if !found {
		t.Fatalf("it printed %q", line)
	}
	return "http://127.0.0.1:" + strings.Fields(port)[0], func() float64 {
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Error(err)
		}
		if err := cmd.Wait(); err != nil {
			t.Errorf("Ctrl-C ended it with %v", err)
		}
		return float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	}
}

// verdictOf returns the last word of the server about a program: a verdict, or the kind of a refusal.
func verdictOf(url, source string) (string, error) {
	question, _ := json.Marshal(map[string]any{"source": source, "hosts": []string{"node"}})
	response, err := http.Post(url+"api/orders", "application/json", bytes.NewReader(question))
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	word := ""
	for replies := json.NewDecoder(response.Body); replies.More(); {
		var reply struct {
			Answer struct {
				Verdicts []struct{ Report struct{ Verdict string } }
			}
			Error struct{ Kind string }
		}
		if err := replies.Decode(&reply); err != nil {
			return "", err
		}
		if word = reply.Error.Kind; word == "" {
			word = reply.Answer.Verdicts[0].Report.Verdict
		}
	}
	return word, nil
}

const everyday = `setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'))`

// crowd sends 200 requests at once, every fifth an endless or enormous program. It returns how many of the others got their verdict.
func crowd(t testing.TB, url string) (settled int) {
	t.Helper()
	heavy := []string{
		`let x = 1; while (x !== 0.5) x = (x * 3 + 1) % 1e9 + 1; console.log(x)`,
		`const kept = []; for (let i = 0; ; i++) kept.push(('x'.repeat(1e6) + i).toUpperCase())`,
		`let list; for (let i = 0; ; i++) list = { list, block: Array(1e5).fill(i) }`,
		`let n = 0; (function again() { console.log(n++); Promise.resolve().then(again) })()`,
		`let log = ''; for (let i = 0; i < 40; i++) require('fs').stat(__filename, () => console.log(log += i))`,
	}
	words := make([]string, 200)
	var requests sync.WaitGroup
	for i := range words {
		source, allowed := everyday, []string{"racy", "unknown"}
		if i%5 == 0 {
			source, allowed = heavy[i/5%len(heavy)], append(allowed, "limit")
		}
		requests.Go(func() {
			word, err := verdictOf(url, source)
			if err != nil || !slices.Contains(allowed, word) {
				t.Errorf("%s: got %q, %v", source, word, err)
			}
			if source == everyday {
				words[i] = word
			}
		})
	}
	requests.Wait()
	return len(slices.DeleteFunc(words, func(word string) bool { return word != "racy" }))
}

func TestServeAnswersAfterACrowd(t *testing.T) {
	url, stop := startServe(t, "--timeout", "1s", "--max-memory", "256MiB")
	defer stop()
	crowd(t, url)
	if word, err := verdictOf(url, everyday); word != "racy" {
		t.Errorf("afterwards it says %q, %v", word, err)
	}
}

func BenchmarkServeCrowd(b *testing.B) {
	for _, limit := range []string{"256MiB", "1GiB"} {
		b.Run(limit, func(b *testing.B) {
			url, stop := startServe(b, "--max-memory", limit)
			settled := 0
			for b.Loop() {
				settled = crowd(b, url)
			}
			started := time.Now()
			if word, err := verdictOf(url, everyday); word != "racy" {
				b.Errorf("afterwards it says %q, %v", word, err)
			}
			b.ReportMetric(time.Since(started).Seconds()*1000, "afterwards-ms")
			b.ReportMetric(float64(settled), "settled-of-160")
			b.ReportMetric(stop(), "peak-MiB")
		})
	}
}
