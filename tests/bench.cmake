target_sources(test_bench_parts PRIVATE ../bench/caches.c ../bench/read.c)
