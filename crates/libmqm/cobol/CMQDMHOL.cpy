      *> Generated from Quaymaster's tables. Do not edit.
           10 MQDMHO.
             15 MQDMHO-STRUCID PIC X(4).
             15 MQDMHO-VERSION PIC S9(9) COMP-5.
             15 MQDMHO-OPTIONS PIC S9(9) COMP-5.
