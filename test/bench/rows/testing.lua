-- Smoke-testing a large collection: two runs of 600 frames for each cart, on two cores.

return {
  {
    name = "smoke-test 1,000 carts",
    ours = "test/bench/thousand_carts.sh $DUSK8 $BENCH_BUILD/thousand-carts",
    unit = "s",
    limit = 10,
  },
}
