package semantics

import "github.com/orderchk/orderchk/semantics/ir"

func (a *activation) push(v Value) {
	a.values[a.sp] = v
	a.sp++
}

func (a *activation) pop() Value {
	a.sp--
	return a.values[a.sp]
}

func (a *activation) top() *Value { return &a.values[a.sp-1] }

// popTwo returns the top two values in the order in which they were pushed.
func (a *activation) popTwo() (first, second Value) {
	a.sp -= 2
	return a.values[a.sp], a.values[a.sp+1]
}

func (a *activation) jumpIf(condition bool, in ir.Instr) {
	if condition {
		a.pc = int(in.A)
	}
}

func (m *Machine) text(index int32) string { return m.Program.Strings[index] }

// perform runs one of the instructions that run does not. They are grouped as in package ir.
func (m *Machine) perform(a *activation, in ir.Instr) {
	switch {
	case in.Op <= ir.DeleteGlobal:
		m.performOnVariable(a, in)
	case in.Op <= ir.ToNumeric:
		m.performOnProperty(a, in)
	case in.Op <= ir.RegExp:
		m.performInLiteral(a, in)
	case in.Op <= ir.InstanceOf:
		m.performOperator(a, in)
	case ir.Iterate <= in.Op && in.Op <= ir.NextKey:
		m.performOnIterator(a, in)
	default:
		m.performControl(a, in)
	}
}

func (m *Machine) performOnVariable(a *activation, in ir.Instr) {
	switch in.Op {
	case ir.Null:
		a.push(Null)
	case ir.Bool:
		a.push(Bool(in.A != 0))
	case ir.Hole:
		a.push(Hole)
	case ir.Bury:
		moved, top := a.values[a.sp-1-int(in.A):a.sp], *a.top()
		copy(moved[1:], moved)
		moved[0] = top
	case ir.Nip:
		top := a.pop()
		a.sp -= int(in.A)
		a.push(top)
	case ir.NewBox:
		a.values[in.A] = newBox(a.pop())
	case ir.MapArgument:
		a.values[in.A] = m.mapArgument(a.values[in.B].obj, int(in.A), a.values[in.A])
	case ir.LoadMapped:
		a.push(m.loadMapped(a.values[in.A].obj))
	case ir.StoreMapped:
		m.storeMapped(a.values[in.A].obj, a.pop())
	case ir.CheckNoThis:
		if !a.pop().IsHole() {
			m.throwReferenceError("Super constructor may only be called once")
		}
	case ir.PeekGlobal:
		a.push(m.peekGlobal(m.text(in.A)))
	case ir.StoreGlobal:
		m.storeGlobal(m.text(in.A), a.pop(), a.code.Strict)
	case ir.DeclareGlobal:
		m.declareGlobal(m.text(in.A))
	case ir.DeleteGlobal:
		a.push(Bool(m.Delete(m.Global(), m.text(in.A))))
	}
}

func (m *Machine) performOnProperty(a *activation, in ir.Instr) {
	switch in.Op {
	case ir.Delete:
		object, key := a.popTwo()
		a.push(Bool(m.deleteProperty(object, key, a.code.Strict)))
	case ir.GetMethod:
		a.push(m.GetMethod(a.pop(), m.text(in.A)))
	case ir.GetSuper:
		key, home := a.popTwo()
		a.push(m.getSuper(a.pop(), key, home.obj))
	case ir.SetSuper:
		home, v := a.popTwo()
		this, key := a.popTwo()
		m.setSuper(this, key, home.obj, v, a.code.Strict)
	case ir.GetPrivate:
		object, name := a.popTwo()
		a.push(m.getPrivate(object, name.str, m.text(in.A)))
	case ir.SetPrivate:
		name, v := a.popTwo()
		m.setPrivate(a.pop(), name.str, v, m.text(in.A))
	case ir.HasPrivate:
		name, object := a.popTwo()
		_, has := m.OwnProperty(m.searchable(name, object), name.str)
		a.push(Bool(has))
	case ir.ToKey:
		a.push(KeyValue(m.ToKey(a.pop())))
	case ir.ToText:
		a.push(Text(m.ToText(a.pop())))
	case ir.ToNumeric:
		a.push(m.ToNumeric(a.pop()))
	}
}

func (m *Machine) performInLiteral(a *activation, in ir.Instr) {
	switch in.Op {
	case ir.NewObject:
		a.push(m.NewObject().Value())
	case ir.InitProp:
		v := a.pop()
		a.top().obj.initProperty(m.text(in.A), v)
	case ir.Define:
		key, v := a.popTwo()
		m.defineMember(a.top().obj, key.str, v, ir.Definition(in.A), in.B != 0)
	case ir.InitProto:
		if proto := a.pop(); proto.IsObject() || proto.kind == KindNull {
			m.SetProto(a.top().obj, proto.obj)
		}
	case ir.CopyProps:
		source, excluded := a.popTwo()
		m.copyProperties(a.top().obj, source, excluded)
	case ir.CheckObject:
		if v := *a.top(); v.IsNullish() {
			m.throwNotDestructurable(v, m.Program.Sites[in.A])
		}
	case ir.NewArray:
		a.sp -= int(in.A)
		a.push(m.NewArray(append([]Value(nil), a.values[a.sp:a.sp+int(in.A)]...)...).Value())
	case ir.Append:
		v := a.pop()
		m.Push(a.top().obj, v)
	case ir.AppendAll:
		iterable := a.pop()
		m.appendAll(a.top().obj, iterable, in)
	case ir.NameFunction:
		name := m.text(in.A) + FunctionName(a.values[a.sp-2].str)
		m.Define(a.top().obj, "name", String(name), Configurable)
	case ir.Heritage:
		parent, prototype := m.heritage(a.pop())
		a.push(parent.Value())
		a.push(prototype.Value())
	case ir.MakeClass:
		prototype, constructor := a.popTwo()
		m.makeClass(constructor.obj, a.pop().obj, prototype.obj)
		a.push(constructor)
		a.push(prototype)
	case ir.PrivateName:
		a.push(m.NewPrivateName(m.text(in.A)))
	case ir.Template:
		a.push(m.templateObject(int(in.A)))
	case ir.RegExp:
		if NewRegExp == nil {
			m.RefuseWithHelp("regular expressions are not modelled", "use a string method such as includes or startsWith")
		}
		a.push(NewRegExp(m, m.text(in.A), m.text(in.B)))
	}
}

func (m *Machine) performOperator(a *activation, in ir.Instr) {
	switch v := a.pop(); in.Op {
	case ir.Not:
		a.push(Bool(!m.Truthy(v)))
	case ir.Negate:
		if v = m.ToNumeric(v); v.kind == KindUnknown {
			a.push(m.ApplyUnknown("neg", v, Undefined))
		} else {
			a.push(Number(-v.num))
		}
	case ir.BitNot:
		a.push(m.Binary(ir.BitXor, v, Int(-1)))
	case ir.TypeOf:
		m.RefuseIfUntyped(v)
		a.push(String(v.TypeOf()))
	case ir.In:
		key := a.pop()
		a.push(Bool(m.hasProperty(m.searchable(key, v), m.ToKey(key))))
	case ir.InstanceOf:
		a.push(Bool(m.InstanceOf(a.pop(), v)))
	}
}

func (m *Machine) performControl(a *activation, in ir.Instr) {
	switch in.Op {
	case ir.JumpIfPresent:
		a.jumpIf(!m.orNullish(a.pop()).IsNullish(), in)
	case ir.JumpIfDefined:
		a.jumpIf(!m.orNullish(a.pop()).IsUndefined(), in)
	case ir.JumpIfImpure:
		a.jumpIf(!isInert(a.pop()), in)
	case ir.SkipDelay:
		m.skipDelay(a, in)
	case ir.SuperOf:
		a.push(m.superConstructor(a.pop().obj))
	case ir.DerivedResult:
		a.push(m.derivedResult(a.popTwo()))
	case ir.Throw:
		m.raise(a, a.pop())
	case ir.ThrowError:
		if ir.ErrorType(in.A) == ir.ReferenceError {
			m.throwReferenceError(m.text(in.B))
		}
		m.ThrowTypeError("%s", m.text(in.B))
	case ir.Refuse:
		m.RefuseWithHelp(m.text(in.A)+" is not modelled", m.text(in.B))
	case ir.Import:
		a.push(m.Host.Import(m, m.text(in.A)))
	case ir.ImportName:
		a.push(m.importName(a.pop(), m.text(in.A), m.text(in.B)))
	case ir.ImportMeta:
		a.push(m.Host.ImportMeta(m))
	}
}
