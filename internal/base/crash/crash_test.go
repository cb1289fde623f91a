package crash

import "testing"

func TestCatchTurnsAPanicIntoAnError(t *testing.T) {
	t.Setenv("CLLINT_PANIC", "")
	if err := Catch(func() {}); err != nil {
		t.Errorf("work that ends well gives %v", err)
	}
	if err := Catch(func() { panic("oops") }); err == nil || err.Error() != "internal fault in cllint: oops" {
		t.Errorf("a panic gives %v", err)
	}
}

func TestThePanicPassesOnRequest(t *testing.T) {
	t.Setenv("CLLINT_PANIC", "1")
	defer func() {
		if fault := recover(); fault != "oops" {
			t.Errorf("got the panic %v", fault)
		}
	}()
	t.Errorf("the panic was caught as %v", Catch(func() { panic("oops") }))
}
