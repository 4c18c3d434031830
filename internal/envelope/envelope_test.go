package envelope

import (
	"encoding/json"
	"strings"
	"testing"
)

// The keys are out of order, and the strings hold what means something outside one.
const tricky = `{"z":null,"a":{"null":"a [\"}\\","list":[[1,2],[3,4]]},"words":["]",{"k":"<"}],"n":-1.5}`

func TestEveryStyleWritesTheSameValue(t *testing.T) {
	const wantIndented = `{
  "z": null,
  "a": {
    "null": "a [\"}\\",
    "list": [[1,2],[3,4]]
  },
  "words": ["]",{"k":"<"}],
  "n": -1.5
}
`
	if got := string(Indent([]byte(tricky))); got != wantIndented {
		t.Errorf("indented: got %s", got)
	}

	var decoded map[string]any
	if err := json.Unmarshal([]byte(tricky), &decoded); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.Marshal(decoded)
	spaced, _ := json.MarshalIndent(decoded, " ", "\t")
	for _, text := range [][]byte{[]byte(tricky), sorted, spaced} {
		var fields object
		if err := json.Unmarshal(text, &fields); err != nil {
			t.Fatal(err)
		}
		if got := checksum(fields); got != Digest(sorted) {
			t.Errorf("the checksum of %s is %s", text, got)
		}
	}
}

func TestOpenRefusesWhatIsNoEnvelope(t *testing.T) {
	format := Format[json.RawMessage]{"test", 1}
	original := json.RawMessage(strings.ReplaceAll(tricky, "<", "less"))
	data, _ := format.Seal(&original)
	sealed := string(data)
	if state, err := format.Open(data); err != nil || string(*state) != string(original) {
		t.Errorf("got %v and %v", state, err)
	}
	twoStates := `{"state":{},` + sealed[1:]
	for _, text := range []string{"", "7", `"x"`, "[]", "{}", sealed + "}", sealed[:len(sealed)-1], twoStates} {
		if _, err := format.Open([]byte(text)); err == nil {
			t.Errorf("%s was opened", text)
		}
	}
}
