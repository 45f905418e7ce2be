// Package prose holds the pieces of English that reports, explanations and quizzes share.
// It escapes nothing: each of them makes text safe for its own medium.
package prose

import "strings"

// Join lists parts as in "a, b and c", with the given word before the last.
func Join(parts []string, word string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " " + word + " " + parts[last]
}
