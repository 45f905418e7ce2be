package runner

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Browsers returns the names that [StartBrowser] accepts.
func Browsers() []string { return []string{"chromium", "firefox"} }

// FindBrowser returns the path of a browser on PATH. The error wraps [ErrNotFound].
func FindBrowser(name string) (string, error) {
	commands := map[string][]string{
		"chromium": {"chromium", "chromium-browser", "google-chrome"},
		"firefox":  {"firefox-esr", "firefox"},
	}[name]
	for _, command := range commands {
		if path, err := exec.LookPath(command); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w: %q", ErrNotFound, name)
}

// browserCommand returns the process that opens url with a new profile. It names the loopback
// server as the proxy for everything else, so that not even the browser's own requests leave.
func browserCommand(name, profile, url string, server *net.TCPAddr) (*exec.Cmd, error) {
	path, err := FindBrowser(name)
	if err != nil {
		return nil, err
	}
	args := []string{"--headless", "--no-remote", "--profile", profile}
	if name == "firefox" {
		err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences(server)), 0o600)
	} else {
		args = append(ChromiumFlags(server), "--user-data-dir="+profile, "--window-size=500,300")
	}
	cmd := exec.Command(path, append(args, url)...)
	cmd.Env = append(os.Environ(), "HOME="+profile, "TMPDIR="+profile, "XDG_CONFIG_HOME="+profile, "XDG_CACHE_HOME="+profile,
		"MOZ_CRASHREPORTER_DISABLE=1", "MOZ_HEADLESS_WIDTH=500", "MOZ_HEADLESS_HEIGHT=300")
	return cmd, err
}

// ChromiumFlags returns the flags of a headless Chromium that talks only to server.
func ChromiumFlags(server net.Addr) []string {
	flags := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-breakpad", "--disable-dev-shm-usage", "--disable-ipc-flooding-protection",
		"--proxy-server=http://" + server.String(), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root otherwise
	}
	return flags
}

func firefoxPreferences(server *net.TCPAddr) string {
	var prefs strings.Builder
	set := func(name string, value any) { fmt.Fprintf(&prefs, "user_pref(%q, %#v);\n", name, value) }
	set("network.proxy.type", 1)
	for _, scheme := range []string{"http", "ssl"} {
		set("network.proxy."+scheme, server.IP.String())
		set("network.proxy."+scheme+"_port", server.Port)
	}
	set("network.dns.disabled", true)
	set("network.trr.mode", 5)
	set("dom.navigation.navigationRateLimit.count", 0)
	set("browser.startup.homepage_override.mstone", "ignore")
	for name := range strings.FieldsSeq(`network.proxy.failover_direct network.proxy.allow_bypass
		network.captive-portal-service.enabled network.connectivity-service.enabled app.update.auto app.normandy.enabled
		browser.newtabpage.enabled dom.ipc.processPrelaunch.enabled places.history.enabled browser.cache.disk.enable
		browser.aboutwelcome.enabled browser.newtab.preload browser.shell.checkDefaultBrowser
		datareporting.policy.dataSubmissionEnabled dom.push.connection.enabled extensions.update.enabled`) {
		set(name, false)
	}
	return prefs.String()
}
