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
		if got, err := checksum(text); err != nil || got != Digest(sorted) {
			t.Errorf("the checksum of %s is %s, %v", text, got, err)
		}
	}
}

func TestOpenRefusesWhatIsNoEnvelope(t *testing.T) {
	format := Format{"test", 2}
	sealed := string(format.Seal(2, []byte(tricky)))
	if version, state, err := format.Open([]byte(sealed)); err != nil || version != 2 || string(state) != tricky {
		t.Errorf("got version %d, %s and %v", version, state, err)
	}
	texts := []string{"", "7", `"x"`, "[]", "{}", sealed + "}", sealed[:len(sealed)-1]}
	for _, edit := range [][2]string{
		{`"version":2`, `"version":3`},
		{`"version":2`, `"version":0`},
		{`"version":2`, `"Version":2`},
		{`"version":2`, `"version":2,"note":1`},
		// In each of these the last value of the repeated key is the right one.
		{`"version":2`, `"version":1,"version":2`},
		{`"state":`, `"state":{},"state":`},
		{`"z":`, `"z":7,"z":`},
		{`"z":`, `"\u007a":7,"z":`},
		{`"list":`, `"list":[],"list":`},
		{`"k":`, `"k":"x","k":`},
	} {
		texts = append(texts, strings.Replace(sealed, edit[0], edit[1], 1))
	}
	for _, text := range texts {
		if _, _, err := format.Open([]byte(text)); err == nil {
			t.Errorf("%s was opened", text)
		}
	}
}
