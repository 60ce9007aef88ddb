target_link_options(test_team PRIVATE LINKER:--wrap=sched_setaffinity)
