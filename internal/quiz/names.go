package quiz

import (
	"math/rand/v2"
	"strconv"
	"strings"
)

// roles are what a $name in an idiom can stand for. A digit after one asks for another of the same role.
var roles = [...]string{"get", "do", "promise", "many", "thing", "emitter", "event", "problem", "outer", "inner"}

// A theme has the names of one application, for each role.
type theme [len(roles)]string

var themes = [...]theme{
	{"loadCart getPrices findCoupon getStock", "checkout placeOrder chargeCard sendReceipt", "cart prices coupon stock",
		"orders products", "quote lookup", "shop till", "paid order", "declined", "basket form", "buyButton payButton"},
	{"loadUser getProfile getSession findAvatar", "signIn greet register signOut", "user profile session avatar",
		"users accounts", "account credentials", "auth client", "login logout", "forbidden", "dialog panel", "loginButton okButton"},
	{"loadDraft getTemplate readNotes getHistory", "save publish autosave preview", "draft template notes revision",
		"pages chapters", "attachment snapshot", "editor store", "change saved", "conflict", "menu sidebar", "saveButton undoButton"},
	{"loadConfig connect getSchema readSecrets", "boot migrate warmCache shutdown", "config connection schema secrets",
		"rows records", "query cursor", "server pool", "ready open", "timeout", "card toolbarRow", "startButton retryButton"},
	{"getInbox loadThread findContact getUnread", "refresh notify archive reply", "inbox thread contact unread",
		"messages replies", "delivery envelope", "socket chat", "message typing", "offline", "list composer", "sendButton replyButton"},
	{"loadTrack getPlaylist getLyrics findCover", "play shuffle skip preload", "track playlist lyrics cover",
		"tracks episodes", "download stream", "player radio", "ended progress", "not found", "controls playerBar", "playButton nextButton"},
	{"findFlight getSeats loadFare getGate", "book reserveSeat checkIn upgrade", "flight seats fare gate",
		"flights routes", "booking ticket", "airline board", "update boarding", "sold out", "results seatMap", "bookButton seatButton"},
}

// A namer hands out the names of one theme, each once.
type namer struct{ left [len(roles)][]string }

func newNamer(r *rand.Rand) *namer {
	n := &namer{}
	for role, names := range pick(r, themes[:]) {
		if roles[role] == "problem" {
			n.left[role] = []string{names, names}
		} else {
			n.left[role] = shuffled(r, strings.Fields(names))
		}
	}
	return n
}

// name replaces each $name in the text of one idiom.
func (n *namer) name(text string) string {
	for role, left := range n.left {
		for _, hole := range []string{"$" + roles[role] + "2", "$" + roles[role]} {
			if strings.Contains(text, hole) {
				text, left = strings.ReplaceAll(text, hole, left[0]), left[1:]
			}
		}
		n.left[role] = left
	}
	return text
}

// The holes for what a program prints.
const (
	logHole   = "LOG"
	labelHole = "LABEL"
)

var wordLists = [...]string{
	"red green blue amber pink teal grey gold lime navy plum rust mint jade",
	"apple pear plum fig lime mango kiwi peach cherry melon grape lemon date olive",
	"fox owl cat elk bee hen yak eel ant crow wolf seal frog mole",
	"Oslo Lima Rome Cairo Paris Tokyo Quito Delhi Seoul Accra Bern Riga Doha Hanoi",
}

// mostLabels is the length of each word list.
const mostLabels = 14

// label fills the holes of a program, and returns the labels. They follow the source or
// nothing at all, so they say nothing of the order in which they are printed.
func label(r *rand.Rand, source string) (string, []string) {
	parts := strings.Split(strings.ReplaceAll(source, logHole, "console.log("+labelHole+")"), labelHole)
	labels, mark := strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", ""), "'"
	hasSmallNumbers := strings.Contains(source, "`") || strings.Contains(source, "i++") || strings.Contains(source, ", 1)")
	switch style := r.IntN(4); {
	case style == 0 && len(parts) <= mostLabels:
		labels = shuffled(r, strings.Fields(pick(r, wordLists[:])))
	case style == 1 && !hasSmallNumbers:
		for i := range labels {
			labels[i], mark = strconv.Itoa(i+1), ""
		}
	}
	var text strings.Builder
	for i, part := range parts[:len(parts)-1] {
		text.WriteString(part + mark + labels[i] + mark)
	}
	return text.String() + parts[len(parts)-1], labels[:len(parts)-1]
}

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

// shuffled shuffles list in place.
func shuffled[T any](r *rand.Rand, list []T) []T {
	r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}
