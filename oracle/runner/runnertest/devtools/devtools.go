// Package devtools gives tests a Chromium that takes real input, through its debugging protocol.
package devtools

import (
	"context"
	"net"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

// Chromium starts a browser that can reach only server.
func Chromium(t testing.TB, server net.Addr) context.Context {
	t.Helper()
	path, err := runner.FindBrowser("chromium")
	if err != nil {
		runnertest.Unavailable(t, "chromium on PATH")
	}
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("hide-scrollbars", true)}
	for _, flag := range runner.ChromiumFlags(server) {
		if name, value, ok := strings.Cut(strings.TrimPrefix(flag, "--"), "="); ok {
			options = append(options, chromedp.Flag(name, value))
		} else {
			options = append(options, chromedp.Flag(name, true))
		}
	}
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}
