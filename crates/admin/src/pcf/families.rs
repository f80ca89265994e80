//! The commands and selectors that IBM gave each family, and ours for a bus. Attributes are in the model's tables.

use model::{Family, ObjectType};
use mqi::pcf::Fault;

use super::arguments::Arguments;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Change,
    Copy,
    Create,
    Delete,
    Inquire,
    InquireNames,
}

const VERBS: [Verb; 6] = [Verb::Change, Verb::Copy, Verb::Create, Verb::Delete, Verb::Inquire, Verb::InquireNames];

/// Zero stands for one that the family lacks.
#[derive(Debug)]
pub(super) struct Selectors {
    pub family: Family,
    /// `MQCMD_*`, in the order of [`VERBS`].
    commands: [i32; 6],
    pub name: i32,
    /// `MQIACF_*_ATTRS`
    pub attributes: i32,
    /// The parameter that tells the family's types apart, and its value for all of them.
    pub subtype: (i32, i32),
    /// `MQCACF_FROM_*` and `MQCACF_TO_*`
    pub copy: (i32, i32),
    /// The lists of names and of types that Inquire Names returns.
    pub lists: (i32, i32),
}

const NONE: (i32, i32) = (0, 0);

macro_rules! families {
    ($($family:ident $commands:tt $name:literal $attributes:literal $subtype:tt $copy:tt $lists:tt;)*) => {
        &[$(Selectors {
            family: Family::$family,
            commands: $commands,
            name: $name,
            attributes: $attributes,
            subtype: $subtype,
            copy: $copy,
            lists: $lists,
        }),*]
    };
}

const FAMILIES: &[Selectors] = families! {
    QueueManager       [1, 0, 0, 0, 2, 0]              0    1001 NONE         NONE         NONE;
    Queue              [8, 10, 11, 12, 13, 18]         2016 1002 (20, 1001)   (3001, 3002) (3011, 1261);
    Process            [3, 4, 5, 6, 7, 19]             2012 1003 NONE         (3003, 3004) (3012, 0);
    Namelist           [32, 33, 34, 35, 36, 37]        2010 1004 NONE         (3005, 3006) (3013, 0);
    Channel            [21, 22, 23, 24, 25, 20]        3501 1015 (1511, 5)    (3007, 3008) (3512, 1582);
    AuthInfo           [79, 80, 81, 82, 83, 84]        2045 1019 (66, 0)      (3009, 3010) (3048, 1622);
    Listener           [93, 94, 95, 96, 97, 0]         3554 1222 NONE         (3124, 3125) NONE;
    Service            [149, 150, 151, 152, 153, 0]    2077 1224 NONE         (3126, 3127) NONE;
    Topic              [170, 171, 172, 173, 174, 175]  2092 1269 NONE         (3150, 3149) (3151, 0);
    Subscription       [178, 181, 177, 179, 176, 0]    3152 1287 NONE         (3163, 3164) NONE;
    CommInfo           [192, 193, 190, 194, 191, 0]    2110 1327 (223, 0)     (3177, 3178) NONE;
    Bus                [1901, 1902, 1903, 1904, 1905, 0] 3981 1991 (1981, 0)  (3991, 3992) NONE;
    BusDestination     [1911, 1912, 1913, 1914, 1915, 0] 3982 1992 (1982, 0)  (3993, 3994) NONE;
    ChannelRule        [0, 0, 0, 0, 204, 0]            3501 1355 (1352, 0)    NONE         NONE;
    AuthorityRecord    [0, 0, 0, 0, 87, 0]             3067 1114 NONE         NONE         NONE;
    EntityAuthority    [0, 0, 0, 0, 88, 0]             3046 1114 NONE         NONE         NONE;
    QueueManagerStatus [0, 0, 0, 0, 161, 0]            0    1229 NONE         NONE         NONE;
    QueueStatus        [0, 0, 0, 0, 41, 0]             2016 1026 (1103, -1)   NONE         NONE;
    ConnectionStatus   [0, 0, 0, 0, 85, 0]             0    1107 (1110, 1113) NONE         NONE;
    ChannelStatus      [0, 0, 0, 0, 42, 0]             3501 1524 NONE         NONE         NONE;
    ListenerStatus     [0, 0, 0, 0, 98, 0]             3554 1223 NONE         NONE         NONE;
    ServiceStatus      [0, 0, 0, 0, 154, 0]            2077 1225 NONE         NONE         NONE;
    TopicStatus        [0, 0, 0, 0, 183, 0]            2094 1301 (1302, -1)   NONE         NONE;
    SubscriptionStatus [0, 0, 0, 0, 182, 0]            3152 1294 NONE         NONE         NONE;
};

impl Selectors {
    pub fn of_command(number: i32) -> Option<(&'static Selectors, Verb)> {
        let position = |family: &Selectors| family.commands.iter().position(|known| *known == number && number != 0);
        FAMILIES.iter().find_map(|family| Some((family, VERBS[position(family)?])))
    }

    pub fn of(family: Family) -> &'static Selectors {
        FAMILIES.iter().find(|selectors| selectors.family == family).expect("every family is listed")
    }

    /// Without one, the command means every type.
    pub fn take_type(&self, arguments: &mut Arguments) -> Result<Option<ObjectType>, Fault> {
        let (id, all) = self.subtype;
        let given = if id == 0 { None } else { arguments.integer(id) };
        let Some(subtype) = given else {
            return Ok(self.family.types().next().filter(|_| self.family.is_status()));
        };
        let error = match self.family {
            Family::Queue => "Q_TYPE_ERROR",
            Family::Channel => "CHANNEL_TYPE_ERROR",
            _ => "PARM_VALUE_ERROR",
        };
        match self.family.types().find(|object_type| object_type.subtype() == subtype) {
            None if subtype != all => Err(Fault::in_parameter(error, id)),
            found => Ok(found),
        }
    }

    pub fn required_type(&self, arguments: &mut Arguments) -> Result<ObjectType, Fault> {
        let only = self.family.types().next().filter(|_| self.family.types().count() == 1);
        self.take_type(arguments)?.or(only).ok_or_else(|| Arguments::missing(self.subtype.0))
    }
}
