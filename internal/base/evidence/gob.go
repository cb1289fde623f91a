package evidence

import "encoding/json"

// GobEncode lets a value that holds a Set be sent to another process.
func (s Set) GobEncode() ([]byte, error) { return json.Marshal(s.All()) }

// GobDecode is the inverse of GobEncode.
func (s *Set) GobDecode(data []byte) error {
	var all []Assumption
	err := json.Unmarshal(data, &all)
	*s = Of(all...)
	return err
}
