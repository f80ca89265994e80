//! A dump, loaded into an empty queue manager, makes the same one.

use quaymaster_admin::mqsc::{self, DumpOptions};

use crate::attributes::unusual_objects;
use crate::console::Console;

const AWKWARD: &str = "
    DEFINE QLOCAL('lower/case') DESCR(' it''s (odd); * +')
    DEFINE CHANNEL(TWIN) CHLTYPE(CLNTCONN) CONNAME('a(1),b(2)') SENDDATA(' ','second')
    DEFINE CHANNEL(TWIN) CHLTYPE(SVRCONN)
    DEFINE TOPIC(T) TOPICSTR('a')
    DEFINE SUB('my sub') TOPICOBJ(T) TOPICSTR('b/#') DEST('lower/case') SELECTOR('kind = ''x''')
    DEFINE SUB(MANAGED) TOPICSTR('c') DESTCLAS(MANAGED)
    DEFINE BUS('the bus') TYPE(LOCAL)
    DEFINE BUS(GW) TYPE(DIRECT) VQMNAME(V) RCVRCHL(IN) RFH2(YES) DEFPRTY(3)
    DEFINE BUS(BEYOND) TYPE(INDIRECT) NEXTHOP(GW)
    DEFINE BUSDEST('it''s (long)') TYPE(QUEUE) MAXREL(EXPRESS) USEEXC(NO)
    DEFINE BUSDEST(A) TYPE(ALIAS) TARGET('it''s (long)')
    DEFINE BUSDEST('bus://BEYOND/Q') TYPE(FOREIGN) PUT(DISABLED)
    SET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('*MQADMIN') ACTION(REMOVE)
    SET CHLAUTH(SYSTEM.*) TYPE(ADDRESSMAP) ACTION(REMOVEALL)
    SET CHLAUTH(A*B) TYPE(USERMAP) CLNTUSER('z') MCAUSER('y')
    SET CHLAUTH(A*B) TYPE(USERMAP) CLNTUSER('a') USERSRC(NOACCESS) WARN(YES)
    SET AUTHREC PROFILE(A.**) OBJTYPE(QUEUE) GROUP('g') AUTHADD(NONE)
    SET AUTHREC PROFILE(@CLASS) OBJTYPE(QMGR) PRINCIPAL('p') AUTHADD(CRT)
    SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('p') AUTHADD(ALLMQI)";

#[test]
fn a_copy_shows_what_its_original_shows() {
    for script in [unusual_objects().as_str(), AWKWARD] {
        let mut original = Console::new();
        original.load(script);
        let mut copy = original.copy();
        let named = "QLOCAL(X*) QLOCAL('l*') QMODEL(*) QALIAS(*) QREMOTE(*) CHANNEL(X*) PROCESS(*) NAMELIST(*) TOPIC(*) \
            LISTENER(*) SERVICE(*) AUTHINFO(*) COMMINFO(*) BUS(*) BUSDEST(*) QMGR";
        let subscriptions = "SUB(*) WHERE(DESTCLAS EQ PROVIDED) TOPICSTR SELECTOR DEST DESTCORL";
        for asked in named.split(' ').map(|object| format!("{object} ALL")).chain([subscriptions.to_owned()]) {
            let show = |console: &mut Console| {
                let printed = console.run(format!("DISPLAY {asked}"));
                printed.lines().filter(|line| !line.contains("SUBID")).collect::<Vec<_>>().join("\n")
            };
            assert_eq!(show(&mut copy), show(&mut original));
        }
    }
}

#[test]
fn a_dump_can_be_narrowed() {
    let mut console = Console::new();
    console.load(AWKWARD);
    let options = DumpOptions { objects: vec!["authrec".into()], name: Some("A.*".into()), one_line: true };
    assert_eq!(console.dump_with(&options), "SET AUTHREC PROFILE('A.**') GROUP('g') OBJTYPE(QUEUE) AUTHADD(NONE)\n");
    assert_eq!(mqsc::dump_queries(&DumpOptions { objects: vec!["CONN".into()], ..options }), Err("CONN".into()));
}
