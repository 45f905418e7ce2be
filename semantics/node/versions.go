package node

import (
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// A versionSet holds the major versions that a run has not yet ruled out, one bit each.
type versionSet int

const (
	oldestVersion = 20
	usualVersion  = 24 // the one whose behaviour is listed first
)

// since returns all versions from the given one on.
func since(version int) versionSet { return -1 << max(0, version-oldestVersion) }

func only(version int) versionSet { return since(version) &^ since(version+1) }

func versionsOf(majors []int) (set versionSet) {
	if len(majors) == 0 {
		majors = []int{22, 24, 26}
	}
	for _, major := range majors {
		set |= only(major)
	}
	return set
}

func (set versionSet) String() string {
	var names []string
	for major := oldestVersion; set&since(major) != 0; major++ {
		if set&only(major) != 0 {
			names = append(names, strconv.Itoa(major))
		}
	}
	return "Node " + strings.Join(names, " or ")
}

// atLeast reports whether the running Node is that version or a later one, and branches if that is still open.
func (h *Host) atLeast(m *machine, version int) bool {
	newer, older := h.versions&since(version), h.versions&^since(version)
	if newer != 0 && older != 0 {
		sets := []versionSet{newer, older}
		if older&only(usualVersion) != 0 {
			slices.Reverse(sets)
		}
		h.versions = sets[hosting.ChooseAmong(m, ruleVersion, len(sets), func(choice int) (lang.Span, string) {
			return m.Span(), "this is " + sets[choice].String()
		})]
	}
	return h.versions&since(version) != 0
}

// Supports reports whether the running Node has a feature of the language.
func (h *Host) Supports(m *machine, f semantics.Feature) bool {
	switch f {
	case semantics.ES2024:
		return h.atLeast(m, 22)
	case semantics.ES2025, semantics.ClosesSyncIterator, semantics.BareSymbolKeys:
		return h.atLeast(m, 24)
	case semantics.ExactTags, semantics.SortsShortByInsertion:
		return h.atLeast(m, 26)
	case semantics.TryReturnsPromise, semantics.ClosesOnlyAfterMapping:
		return false
	default:
		m.Refuse("a feature whose first version of Node is not known")
		return false
	}
}
