      *> Generated from Quaymaster's tables. Do not edit.
           10 MQDMPO.
             15 MQDMPO-STRUCID PIC X(4) VALUE 'DMPO'.
             15 MQDMPO-VERSION PIC S9(9) COMP-5 VALUE 1.
             15 MQDMPO-OPTIONS PIC S9(9) COMP-5 VALUE 0.
