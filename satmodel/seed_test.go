package satmodel

import "flag"

// Property tests repeat from run to run, unless -rapid.seed=0 asks for fresh cases.
func init() { flag.Set("rapid.seed", "1") }
