      *> Generated from Quaymaster's tables. Do not edit.
           10 MQDMHO.
             15 MQDMHO-STRUCID PIC X(4) VALUE 'DMHO'.
             15 MQDMHO-VERSION PIC S9(9) COMP-5 VALUE 1.
             15 MQDMHO-OPTIONS PIC S9(9) COMP-5 VALUE 0.
