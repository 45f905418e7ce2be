package ir

// An Op is an operation. The comments show the top of the stack before and
// after it. A jump's target is always A, and a name is an index into Strings.
type Op uint8

// The operations.
const (
	Undefined Op = iota // → undefined
	Null                // → null
	Bool                // → A != 0
	Hole                // → the mark of a missing element or an uninitialised variable
	Number              // → Numbers[A]
	String              // → Strings[A]

	Pop  // drops A values
	Pick // → a copy of the value that has A others above it
	Bury // moves the top value under the next A
	Nip  // drops the A values under the top one

	Load        // → slot A
	Store       // v → ; into slot A
	NewBox      // v → ; puts a box that holds v in slot A
	LoadBox     // → the content of the box in slot A
	StoreBox    // v →
	MapArgument // makes slot A an alias of element A of the arguments object in slot B
	LoadMapped  // like LoadBox, for such an alias
	StoreMapped // like StoreBox
	CheckReady  // v → v; throws if the variable named A is uninitialised
	CheckNoThis // this → ; throws if super() has already returned

	LoadGlobal    // → the global named A; if B != 0, a missing one is undefined
	PeekGlobal    // → the global named A if it is a writable data property, or else a hole
	StoreGlobal   // v →
	DeclareGlobal // creates the global named A unless it exists
	DeleteGlobal  // → whether it went

	GetProp    // object → object[name A]
	SetProp    // object v →
	GetElem    // object key → v
	SetElem    // object key v →
	Delete     // object key → whether it went
	GetMethod  // object → its method named A, or undefined
	GetSuper   // this key home → v
	SetSuper   // this key home v →
	GetPrivate // object name → v; Strings[A] is the error if the object lacks it
	SetPrivate // object name v → ; likewise
	HasPrivate // name object → boolean
	ToKey      // v → a string or a symbol
	ToText     // v → a string
	ToNumeric  // v → a number

	NewObject    // → {}
	InitProp     // object v → object; adds the property named A
	Define       // object key v → object; A is a Definition, enumerable if B != 0
	InitProto    // object v → object; __proto__: v
	CopyProps    // object source excluded → object; excluded is an array of keys, or undefined
	CheckObject  // v → v; throws Sites[A] if v is nullish
	NewArray     // A values → array
	Append       // array v → array
	AppendAll    // array iterable → array; Sites[A] if it is not iterable; B != 0 in a call
	Closure      // → a closure of Functions[A]
	NameFunction // key f → key f; Strings[A] goes before the name
	Heritage     // parent or hole → the constructor's parent, a new prototype
	MakeClass    // the constructor's parent, prototype, constructor → constructor prototype
	PrivateName  // → a fresh key for the private name A
	Template     // → the strings of Templates[A]
	RegExp       // → /Strings[A]/Strings[B]

	Not
	Negate
	BitNot
	TypeOf
	Increment // number → number + A

	Add // a b → a + b, and so on
	Subtract
	Multiply
	Divide
	Remainder
	Power
	BitAnd
	BitOr
	BitXor
	ShiftLeft
	ShiftRight
	ShiftRightUnsigned
	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
	StrictEqual
	StrictNotEqual
	In
	InstanceOf

	Jump
	Loop          // jumps back; B is its Point
	JumpIfFalse   // v →
	JumpIfTrue    // v →
	JumpIfPresent // v → ; jumps unless v is nullish
	JumpIfDefined // v →
	JumpIfImpure  // v → ; jumps unless arithmetic on v is sure to have no effect
	SkipDelay     // bound, sums... → the sums after most of the loop Delays[B]; or jumps, changing nothing

	Call          // this f arguments... → result; A arguments, or one array if A is Spread; B is a Site
	New           // new.target or undefined, f, arguments... → result; likewise
	SuperOf       // constructor → its parent
	DerivedResult // v this → what a derived constructor gives
	Return        // v →
	Throw         // v →
	ThrowError    // throws an error of the ErrorType A with the message Strings[B]
	Refuse        // stops the search: Strings[A] is not modelled, and Strings[B] is the help

	// An iteration keeps its state in slots B and B+1. Slot B is undefined once it is over.

	Iterate      // iterable → ; Sites[A] if it is not iterable
	IterateAsync // likewise
	IterateInner // likewise, for yield*: the slots always hold the iterator and its next method
	Step         // → the next value; or jumps at the end
	Close        // closes the iterator; if A != 0 an exception is on its way, which wins
	CheckResult  // v → v; throws unless v is an object
	Enumerate    // object → ; starts a for-in loop
	NextKey      // → the next key; or jumps at the end

	// B is the Point of a suspension.

	Start    // suspends a generator whose parameters are bound
	Await    // v → result
	Yield    // v → sent; jumps, with the value to return, if it is resumed by return()
	Delegate // v → sent, how it was resumed; the yield inside yield*

	Import     // → the namespace of the module Strings[A]
	ImportName // namespace → its export Strings[A]; Strings[B] is the module
	ImportMeta // → import.meta
)

// Spread is the argument count of a call whose arguments are in one array.
const Spread = -1

// A Definition is the sort of property that [Define] adds.
type Definition int32

// The sorts of definition.
const (
	DefineField Definition = iota
	DefineMethod
	DefineGetter
	DefineSetter
)

// An ErrorType is the constructor of the error that [ThrowError] throws.
type ErrorType int32

// The types of error that the compiler can foresee.
const (
	TypeError ErrorType = iota
	ReferenceError
)

// Symbol returns a binary operator as it is written.
func (op Op) Symbol() string { return binarySymbols[op-Add] }

var binarySymbols = [...]string{
	"+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>",
	"<", "<=", ">", ">=", "==", "!=", "===", "!==", "in", "instanceof",
}

// stackEffect returns how much deeper the stack is after in, when it does not jump.
func (in Instr) stackEffect() int {
	switch in.Op {
	case Undefined, Null, Bool, Hole, Number, String, Pick, Load, LoadBox, LoadMapped, LoadGlobal, PeekGlobal,
		DeleteGlobal, NewObject, Closure, Heritage, PrivateName, Template, RegExp, Step, NextKey, Delegate,
		Import, ImportMeta:
		return 1
	case Store, NewBox, StoreBox, StoreMapped, CheckNoThis, StoreGlobal, GetElem, Delete, GetPrivate, HasPrivate,
		InitProp, InitProto, Append, AppendAll, MakeClass, JumpIfFalse, JumpIfTrue, JumpIfPresent, JumpIfDefined,
		JumpIfImpure, SkipDelay, DerivedResult, Return, Throw, Iterate, IterateAsync, IterateInner, Enumerate:
		return -1
	case SetProp, GetSuper, Define, CopyProps:
		return -2
	case SetElem, SetPrivate:
		return -3
	case SetSuper:
		return -4
	case Pop, Nip:
		return -int(in.A)
	case NewArray:
		return 1 - int(in.A)
	case Call, New:
		if in.A == Spread {
			return -2
		}
		return -1 - int(in.A)
	}
	if Add <= in.Op && in.Op <= InstanceOf {
		return -1
	}
	return 0
}

// jumps reports whether A is a place that control may go to.
func (op Op) jumps() bool {
	return Jump <= op && op <= SkipDelay || op == Step || op == NextKey || op == Yield
}

// fallsThrough reports whether the next instruction can follow op.
func (op Op) fallsThrough() bool {
	return op != Jump && op != Loop && (op < Return || op > Refuse)
}

// effectOnlyWithoutJump reports whether op leaves the stack as it was when it jumps.
func (op Op) effectOnlyWithoutJump() bool { return op == Step || op == NextKey || op == SkipDelay }
