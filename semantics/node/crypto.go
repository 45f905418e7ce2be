package node

import (
	"math"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The jobs of the crypto module, each one round trip that cannot fail: lib/internal/crypto/{pbkdf2,scrypt,random}.js.

// finishBytes takes a callback and the number of bytes to give it.
var finishBytes = &semantics.Builtin{Name: "crypto", Call: func(m *machine, c call) value {
	hosting.Reply(m, c.Arg(0), unknownBytes(m, c.Arg(1)))
	return semantics.Undefined
}}

func init() {
	provide("crypto", &semantics.Builtin{Name: "crypto", Open: true},
		semantics.Method("pbkdf2", 6, func(m *machine, c call) value {
			if c.Arg(4).IsCallable() {
				throwArgType(m, "digest", "of type string", semantics.Undefined)
			}
			return startBytes(m, checkPBKDF2(m, c), c.Arg(5))
		}),
		semantics.Method("pbkdf2Sync", 5, func(m *machine, c call) value { return computeBytes(m, checkPBKDF2(m, c)) }),
		semantics.Method("scrypt", 4, func(m *machine, c call) value { return startBytes(m, checkScrypt(m, c), c.Arg(3)) }),
		semantics.Method("scryptSync", 3, func(m *machine, c call) value { return computeBytes(m, checkScrypt(m, c)) }),
		semantics.Method("randomBytes", 2, func(m *machine, c call) value {
			if c.Arg(1).IsUndefined() {
				return computeBytes(m, byteCount(m, c.Arg(0), "size"))
			}
			return startBytes(m, byteCount(m, c.Arg(0), "size"), c.Arg(1))
		}),
		semantics.Method("randomUUID", 1, hosting.Returning(hosting.UnknownText("uuid"))),
	)
}

func unknownBytes(m *machine, length value) value {
	return newBuffer(m, hosting.UnknownLines("bytes"), length)
}

func computeBytes(m *machine, length value) value {
	hostOf(m).blocks(m)
	return unknownBytes(m, length)
}

func startBytes(m *machine, length, callback value) value {
	validateFunction(m, callback, "callback")
	if hosting.IgnoresArguments(callback) {
		hostOf(m).submit(m, true, callback)
	} else {
		hostOf(m).submit(m, true, m.Intrinsic(finishBytes).Value(), callback, length)
	}
	return semantics.Undefined
}

// byteCount refuses zero, for which some versions skip the pool and some fail.
func byteCount(m *machine, v value, name string) value {
	n := validateCount(m, v, name, 0, math.MaxInt32)
	if n == 0 {
		m.Refuse("a crypto job for zero bytes")
	}
	return semantics.Int(n)
}

func checkSecrets(m *machine, c call) {
	for i, name := range []string{"password", "salt"} {
		if _, ok := contentOf(c.Arg(i)); !ok {
			throwArgType(m, name, "of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView", c.Arg(i))
		}
	}
}

// checkPBKDF2 returns the length of the key.
func checkPBKDF2(m *machine, c call) value {
	validateType(m, c.Arg(4), "digest", "string")
	checkSecrets(m, c)
	validateCount(m, c.Arg(2), "iterations", 1, math.MaxInt32)
	if digest := m.ToString(c.Arg(4)); !slices.Contains([]string{"md5", "sha1", "sha224", "sha256", "sha384", "sha512"}, strings.ToLower(digest)) {
		m.Refuse("the digest " + inspect(m, c.Arg(4)))
	}
	return byteCount(m, c.Arg(3), "keylen")
}

// checkScrypt returns the length of the key.
func checkScrypt(m *machine, c call) value {
	checkSecrets(m, c)
	if c.Arg(3).IsObject() && !c.Arg(3).IsCallable() {
		m.Refuse("crypto.scrypt with options")
	}
	return byteCount(m, c.Arg(2), "keylen")
}
