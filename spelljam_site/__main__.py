from spelljam_site.launcher import main

main()
