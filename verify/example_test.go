package verify_test

import (
	"context"
	"fmt"

	"nqcompare/board"
	"nqcompare/verify"
)

func ExampleBoard() {
	p := board.Problem{N: 4}
	fmt.Println(verify.Board(p, []int{1, 3, 0, 2}))
	fmt.Println(verify.Board(p, []int{1, 3, 2, 0}))
	// Output:
	// <nil>
	// the queens at (1,3) and (2,2) share the antidiagonal row+col = 4 (row, column from 0)
}

func ExampleSet() {
	set := verify.NewSet(board.Problem{N: 4})
	for _, queens := range [][]int{{1, 3, 0, 2}, {2, 0, 3, 1}, {1, 3, 0, 2}} {
		if err := set.Add(queens); err != nil {
			fmt.Println(err)
		}
	}
	published, _ := verify.Published(4)
	fmt.Println(set.Len(), "of", published)
	// Output:
	// the board is a repeat
	// 2 of 2
}

func ExampleOracle() {
	// Nauck's problem of 1850: queens on b4 and d5.
	p := board.Problem{N: 8, Placed: []board.Square{{Row: 4, Col: 1}, {Row: 3, Col: 3}}}
	fmt.Printf("%+v\n", verify.NewOracle(p).Count(context.Background(), verify.NoLimit))
	// Output: {Count:2 Exact:true Source:the verifier's own search}
}
