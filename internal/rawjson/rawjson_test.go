package rawjson

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMembersEndOnlyOutsideStringsAndBrackets(t *testing.T) {
	for text, want := range map[string][]string{
		`[]`:                            nil,
		"{ \n}":                         nil,
		`[1, [2, 3] ,"a,]\"\\"]`:        {`=1`, `=[2, 3]`, `="a,]\"\\"`},
		`{"a:" : {"b": 1}, "c": null }`: {`"a:"={"b": 1}`, `"c"=null`},
	} {
		var got []string
		for key, member := range Members([]byte(text)) {
			got = append(got, fmt.Sprintf("%s=%s", key, member))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestOpenFoldsOnlyTheKnownKeys(t *testing.T) {
	got, err := Open([]byte(` {"SIZE": 4, "Other": "x"} `), "size")
	want := map[string][]byte{"size": []byte("4"), "Other": []byte(`"x"`)}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestOpenRefuses(t *testing.T) {
	var many []string
	for i := range 101 {
		many = append(many, fmt.Sprintf(`"%d":0`, i))
	}
	for text, want := range map[string]string{
		``:                                  "unexpected end",
		`{"a":}`:                            "invalid character",
		`[1]`:                               "no object",
		`{"a":1,"\u0061":2}`:                `"a" twice`,
		`{"size":1,"Size":2}`:               `"size" twice`,
		"{" + strings.Join(many, ",") + "}": "over 100 fields",
	} {
		if _, err := Open([]byte(text), "size"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", text, err, want)
		}
	}
}
