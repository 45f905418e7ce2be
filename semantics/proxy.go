package semantics

import "slices"

// A proxy (https://tc39.es/ecma262/#sec-proxy-object-internal-methods-and-internal-slots) serves
// reads, assignments, in, delete, calls and new. Anything else reaches its own properties, which are refused.

// The slots of a proxy.
const (
	proxyTarget = iota
	proxyHandler
)

// The templates of proxies, by what their target can do.
var (
	objectProxy      = &Builtin{Name: "a Proxy", Vague: true, proxy: true}
	functionProxy    = &Builtin{Vague: true, proxy: true}
	constructorProxy = &Builtin{Vague: true, proxy: true}
)

func init() {
	functionProxy.Call, constructorProxy.Call, constructorProxy.Construct = callProxy, callProxy, constructProxy
}

// NewProxy is https://tc39.es/ecma262/#sec-proxycreate.
func (m *Machine) NewProxy(target, handler Value) Value {
	if !target.IsObject() || !handler.IsObject() {
		m.ThrowTypeError("Cannot create proxy with a non-object as target or handler")
	}
	p := &Object{class: ClassFunction, builtin: functionProxy, proto: target.obj.Proto(), slots: []Value{target, handler}}
	switch {
	case target.obj.isProxy() || handler.obj.isProxy() || target.obj.class != ClassObject && !target.IsCallable():
		m.Refuse("a Proxy of anything but an ordinary object or a function")
	case target.IsConstructor():
		p.builtin = constructorProxy
	case !target.IsCallable():
		p.class, p.builtin = ClassNative, objectProxy
	}
	return p.Value()
}

func (o *Object) isProxy() bool { return o.builtin != nil && o.builtin.proxy }

func (m *Machine) refuseIfProxy(o *Object) {
	if o.isProxy() {
		m.RefuseWithHelp("this use of a Proxy is not modelled", "a Proxy can be read, assigned to, called, and used with in, delete and new")
	}
}

// trap calls a function of the handler with the target and args, if it has that function.
func (m *Machine) trap(p *Object, name string, args ...Value) (target *Object, result Value, trapped bool) {
	slots := p.Slots()
	f := m.GetMethod(slots[proxyHandler], name)
	if f.IsUndefined() {
		return slots[proxyTarget].obj, Undefined, false
	}
	return slots[proxyTarget].obj, m.Call(f, slots[proxyHandler], append([]Value{slots[proxyTarget]}, args...)...), true
}

// propertyTrap is trap for a key. The standard limits what a trap may say of a property
// that has none of the attributes in free, or of an object that is not extensible.
func (m *Machine) propertyTrap(p *Object, name, key string, free Attrs, args ...Value) (target *Object, result Value, trapped bool) {
	if IsPrivateKey(key) {
		m.refuseIfProxy(p)
	}
	target, result, trapped = m.trap(p, name, append([]Value{KeyValue(key)}, args...)...)
	if !trapped {
		return target, result, false
	}
	if own, exists := m.OwnProperty(target, key); exists && own.Attrs&free == 0 || !target.Extensible() {
		m.Refuse("a trap of a Proxy whose target is locked")
	}
	return target, result, true
}

func (m *Machine) proxyGet(p *Object, key string, receiver Value) Value {
	target, result, trapped := m.propertyTrap(p, "get", key, Configurable|Writable, receiver)
	if !trapped {
		return m.GetFrom(target, key, receiver)
	}
	return result
}

func (m *Machine) proxySet(p *Object, key string, v, receiver Value) bool {
	target, result, trapped := m.propertyTrap(p, "set", key, Configurable|Writable, v, receiver)
	return trapped && m.Truthy(result) || !trapped && m.SetFrom(target, key, v, receiver)
}

func (m *Machine) proxyHas(p *Object, key string) bool {
	target, result, trapped := m.propertyTrap(p, "has", key, Configurable)
	return trapped && m.Truthy(result) || !trapped && m.hasProperty(target, key)
}

func (m *Machine) proxyDelete(p *Object, key string) bool {
	target, result, trapped := m.propertyTrap(p, "deleteProperty", key, Configurable)
	return trapped && m.Truthy(result) || !trapped && m.Delete(target, key)
}

// holderFor returns the object that gets a property which is assigned to receiver.
func (m *Machine) holderFor(receiver *Object) *Object {
	if !receiver.isProxy() {
		return receiver
	}
	slots := receiver.Slots()
	if handler := slots[proxyHandler].obj; m.Has(handler, "getOwnPropertyDescriptor") || m.Has(handler, "defineProperty") {
		m.refuseIfProxy(receiver)
	}
	return slots[proxyTarget].obj
}

func callProxy(m *Machine, c Call) Value {
	target, result, trapped := m.trap(c.Callee, "apply", c.This, m.NewArray(slices.Clone(c.Args)...).Value())
	if !trapped {
		return m.Call(target.Value(), c.This, c.Args...)
	}
	return result
}

func constructProxy(m *Machine, c Call) Value {
	target, result, trapped := m.trap(c.Callee, "construct", m.NewArray(slices.Clone(c.Args)...).Value(), c.NewTarget.Value())
	if !trapped {
		return m.Construct(target.Value(), c.NewTarget, c.Args...)
	}
	if !result.IsObject() {
		m.ThrowTypeError("proxy [[Construct]] must return an object")
	}
	return result
}
