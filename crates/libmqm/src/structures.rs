//! The MQI's structures as C lays them out.
//!
//! Generated from Quaymaster's tables. Do not edit.

use std::ffi::c_void;

/// A string of any length, by address or by offset from the start of its structure.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqcharv {
    pub vs_ptr: *mut c_void,
    pub vs_offset: i32,
    pub vs_buf_size: i32,
    pub vs_length: i32,
    pub vsccsid: i32,
}

#[rustfmt::skip]
impl Mqcharv {
    pub const LENGTHS: &[usize] = &[24];
    pub const DEFAULT: Self = Self {
        vs_ptr: std::ptr::null_mut(),
        vs_offset: 0,
        vs_buf_size: 0,
        vs_length: 0,
        vsccsid: -3,
    };
}

/// A message's descriptor.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqmd {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub report: i32,
    pub msg_type: i32,
    pub expiry: i32,
    pub feedback: i32,
    pub encoding: i32,
    pub coded_char_set_id: i32,
    pub format: [u8; 8],
    pub priority: i32,
    pub persistence: i32,
    pub msg_id: [u8; 24],
    pub correl_id: [u8; 24],
    pub backout_count: i32,
    pub reply_to_q: [u8; 48],
    pub reply_to_q_mgr: [u8; 48],
    pub user_identifier: [u8; 12],
    pub accounting_token: [u8; 32],
    pub appl_identity_data: [u8; 32],
    pub put_appl_type: i32,
    pub put_appl_name: [u8; 28],
    pub put_date: [u8; 8],
    pub put_time: [u8; 8],
    pub appl_origin_data: [u8; 4],
    pub group_id: [u8; 24],
    pub msg_seq_number: i32,
    pub offset: i32,
    pub msg_flags: i32,
    pub original_length: i32,
}

#[rustfmt::skip]
impl Mqmd {
    pub const LENGTHS: &[usize] = &[324, 364];
    pub const DEFAULT: Self = Self {
        struc_id: *b"MD  ",
        version: 1,
        report: 0,
        msg_type: 8,
        expiry: -1,
        feedback: 0,
        encoding: 546,
        coded_char_set_id: 0,
        format: [32; 8],
        priority: -1,
        persistence: 2,
        msg_id: [0; 24],
        correl_id: [0; 24],
        backout_count: 0,
        reply_to_q: [0; 48],
        reply_to_q_mgr: [0; 48],
        user_identifier: [0; 12],
        accounting_token: [0; 32],
        appl_identity_data: [0; 32],
        put_appl_type: 0,
        put_appl_name: [0; 28],
        put_date: [0; 8],
        put_time: [0; 8],
        appl_origin_data: [0; 4],
        group_id: [0; 24],
        msg_seq_number: 1,
        offset: 0,
        msg_flags: 0,
        original_length: -1,
    };
}

/// What to open.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqod {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub object_type: i32,
    pub object_name: [u8; 48],
    pub object_q_mgr_name: [u8; 48],
    pub dynamic_q_name: [u8; 48],
    pub alternate_user_id: [u8; 12],
    pub recs_present: i32,
    pub known_dest_count: i32,
    pub unknown_dest_count: i32,
    pub invalid_dest_count: i32,
    pub object_rec_offset: i32,
    pub response_rec_offset: i32,
    pub object_rec_ptr: *mut c_void,
    pub response_rec_ptr: *mut c_void,
    pub alternate_security_id: [u8; 40],
    pub resolved_q_name: [u8; 48],
    pub resolved_q_mgr_name: [u8; 48],
    pub object_string: Mqcharv,
    pub selection_string: Mqcharv,
    pub res_object_string: Mqcharv,
    pub resolved_type: i32,
}

#[rustfmt::skip]
impl Mqod {
    pub const LENGTHS: &[usize] = &[168, 208, 344, 424];
    pub const DEFAULT: Self = Self {
        struc_id: *b"OD  ",
        version: 1,
        object_type: 1,
        object_name: [0; 48],
        object_q_mgr_name: [0; 48],
        dynamic_q_name: *b"AMQ.*\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00",
        alternate_user_id: [0; 12],
        recs_present: 0,
        known_dest_count: 0,
        unknown_dest_count: 0,
        invalid_dest_count: 0,
        object_rec_offset: 0,
        response_rec_offset: 0,
        object_rec_ptr: std::ptr::null_mut(),
        response_rec_ptr: std::ptr::null_mut(),
        alternate_security_id: [0; 40],
        resolved_q_name: [0; 48],
        resolved_q_mgr_name: [0; 48],
        object_string: Mqcharv::DEFAULT,
        selection_string: Mqcharv::DEFAULT,
        res_object_string: Mqcharv::DEFAULT,
        resolved_type: 0,
    };
}

/// One queue of a distribution list.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqor {
    pub object_name: [u8; 48],
    pub object_q_mgr_name: [u8; 48],
}

#[rustfmt::skip]
impl Mqor {
    pub const LENGTHS: &[usize] = &[96];
    pub const DEFAULT: Self = Self {
        object_name: [0; 48],
        object_q_mgr_name: [0; 48],
    };
}

/// The outcome for one queue of a distribution list.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqrr {
    pub comp_code: i32,
    pub reason: i32,
}

#[rustfmt::skip]
impl Mqrr {
    pub const LENGTHS: &[usize] = &[8];
    pub const DEFAULT: Self = Self {
        comp_code: 0,
        reason: 0,
    };
}

/// How to put.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqpmo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub timeout: i32,
    pub context: i32,
    pub known_dest_count: i32,
    pub unknown_dest_count: i32,
    pub invalid_dest_count: i32,
    pub resolved_q_name: [u8; 48],
    pub resolved_q_mgr_name: [u8; 48],
    pub recs_present: i32,
    pub put_msg_rec_fields: i32,
    pub put_msg_rec_offset: i32,
    pub response_rec_offset: i32,
    pub put_msg_rec_ptr: *mut c_void,
    pub response_rec_ptr: *mut c_void,
    pub original_msg_handle: i64,
    pub new_msg_handle: i64,
    pub action: i32,
    pub pub_level: i32,
}

#[rustfmt::skip]
impl Mqpmo {
    pub const LENGTHS: &[usize] = &[128, 160, 184];
    pub const DEFAULT: Self = Self {
        struc_id: *b"PMO ",
        version: 1,
        options: 0,
        timeout: -1,
        context: 0,
        known_dest_count: 0,
        unknown_dest_count: 0,
        invalid_dest_count: 0,
        resolved_q_name: [0; 48],
        resolved_q_mgr_name: [0; 48],
        recs_present: 0,
        put_msg_rec_fields: 0,
        put_msg_rec_offset: 0,
        response_rec_offset: 0,
        put_msg_rec_ptr: std::ptr::null_mut(),
        response_rec_ptr: std::ptr::null_mut(),
        original_msg_handle: 0,
        new_msg_handle: 0,
        action: 0,
        pub_level: 9,
    };
}

/// How to get.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqgmo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub wait_interval: i32,
    pub signal1: i32,
    pub signal2: i32,
    pub resolved_q_name: [u8; 48],
    pub match_options: i32,
    pub group_status: u8,
    pub segment_status: u8,
    pub segmentation: u8,
    pub reserved1: u8,
    pub msg_token: [u8; 16],
    pub returned_length: i32,
    pub reserved2: i32,
    pub msg_handle: i64,
}

#[rustfmt::skip]
impl Mqgmo {
    pub const LENGTHS: &[usize] = &[72, 80, 100, 112];
    pub const DEFAULT: Self = Self {
        struc_id: *b"GMO ",
        version: 1,
        options: 0,
        wait_interval: 0,
        signal1: 0,
        signal2: 0,
        resolved_q_name: [0; 48],
        match_options: 3,
        group_status: 32,
        segment_status: 32,
        segmentation: 32,
        reserved1: 32,
        msg_token: [0; 16],
        returned_length: -1,
        reserved2: 0,
        msg_handle: 0,
    };
}

/// A connection's TLS settings.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqsco {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub key_repository: [u8; 256],
    pub crypto_hardware: [u8; 256],
    pub auth_info_rec_count: i32,
    pub auth_info_rec_offset: i32,
    pub auth_info_rec_ptr: *mut c_void,
    pub key_reset_count: i32,
    pub fips_required: i32,
    pub encryption_policy_suite_b: [i32; 4],
    pub certificate_val_policy: i32,
    pub certificate_label: [u8; 64],
    pub key_repo_password_ptr: *mut c_void,
    pub key_repo_password_offset: i32,
    pub key_repo_password_length: i32,
    pub https_cert_validation: i32,
    pub https_cert_revocation: i32,
    pub https_key_store_ptr: *mut c_void,
    pub https_key_store_offset: i32,
    pub https_key_store_length: i32,
}

#[rustfmt::skip]
impl Mqsco {
    pub const LENGTHS: &[usize] = &[536, 544, 560, 568, 632, 648, 672];
    pub const DEFAULT: Self = Self {
        struc_id: *b"SCO ",
        version: 1,
        key_repository: [0; 256],
        crypto_hardware: [0; 256],
        auth_info_rec_count: 0,
        auth_info_rec_offset: 0,
        auth_info_rec_ptr: std::ptr::null_mut(),
        key_reset_count: 0,
        fips_required: 0,
        encryption_policy_suite_b: [1, 0, 0, 0],
        certificate_val_policy: 0,
        certificate_label: [0; 64],
        key_repo_password_ptr: std::ptr::null_mut(),
        key_repo_password_offset: 0,
        key_repo_password_length: 0,
        https_cert_validation: 0,
        https_cert_revocation: 0,
        https_key_store_ptr: std::ptr::null_mut(),
        https_key_store_offset: 0,
        https_key_store_length: 0,
    };
}

/// A connection's credentials.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqcsp {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub authentication_type: i32,
    pub reserved1: [u8; 4],
    pub csp_user_id_ptr: *mut c_void,
    pub csp_user_id_offset: i32,
    pub csp_user_id_length: i32,
    pub reserved2: [u8; 8],
    pub csp_password_ptr: *mut c_void,
    pub csp_password_offset: i32,
    pub csp_password_length: i32,
    pub reserved3: [u8; 8],
    pub initial_key_ptr: *mut c_void,
    pub initial_key_offset: i32,
    pub initial_key_length: i32,
    pub reserved4: [u8; 8],
    pub token_ptr: *mut c_void,
    pub token_offset: i32,
    pub token_length: i32,
}

#[rustfmt::skip]
impl Mqcsp {
    pub const LENGTHS: &[usize] = &[56, 80, 104];
    pub const DEFAULT: Self = Self {
        struc_id: *b"CSP ",
        version: 1,
        authentication_type: 0,
        reserved1: [0; 4],
        csp_user_id_ptr: std::ptr::null_mut(),
        csp_user_id_offset: 0,
        csp_user_id_length: 0,
        reserved2: [0; 8],
        csp_password_ptr: std::ptr::null_mut(),
        csp_password_offset: 0,
        csp_password_length: 0,
        reserved3: [0; 8],
        initial_key_ptr: std::ptr::null_mut(),
        initial_key_offset: 0,
        initial_key_length: 0,
        reserved4: [0; 8],
        token_ptr: std::ptr::null_mut(),
        token_offset: 0,
        token_length: 0,
    };
}

/// How a cluster may move a connection.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqbno {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub appl_type: i32,
    pub timeout: i32,
    pub options: i32,
}

#[rustfmt::skip]
impl Mqbno {
    pub const LENGTHS: &[usize] = &[20];
    pub const DEFAULT: Self = Self {
        struc_id: *b"BNO ",
        version: 1,
        appl_type: 0,
        timeout: -1,
        options: 0,
    };
}

/// How to connect.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqcno {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub client_conn_offset: i32,
    pub client_conn_ptr: *mut c_void,
    pub conn_tag: [u8; 128],
    pub ssl_config_ptr: *mut c_void,
    pub ssl_config_offset: i32,
    pub connection_id: [u8; 24],
    pub security_parms_offset: i32,
    pub security_parms_ptr: *mut c_void,
    pub ccdt_url_ptr: *mut c_void,
    pub ccdt_url_offset: i32,
    pub ccdt_url_length: i32,
    pub reserved: [u8; 8],
    pub appl_name: [u8; 28],
    pub reserved2: [u8; 4],
    pub balance_parms_ptr: *mut c_void,
    pub balance_parms_offset: i32,
    pub reserved3: [u8; 4],
}

#[rustfmt::skip]
impl Mqcno {
    pub const LENGTHS: &[usize] = &[12, 24, 152, 168, 200, 224, 256, 272];
    pub const DEFAULT: Self = Self {
        struc_id: *b"CNO ",
        version: 1,
        options: 0,
        client_conn_offset: 0,
        client_conn_ptr: std::ptr::null_mut(),
        conn_tag: [0; 128],
        ssl_config_ptr: std::ptr::null_mut(),
        ssl_config_offset: 0,
        connection_id: [0; 24],
        security_parms_offset: 0,
        security_parms_ptr: std::ptr::null_mut(),
        ccdt_url_ptr: std::ptr::null_mut(),
        ccdt_url_offset: 0,
        ccdt_url_length: 0,
        reserved: [0; 8],
        appl_name: [32; 28],
        reserved2: [0; 4],
        balance_parms_ptr: std::ptr::null_mut(),
        balance_parms_offset: 0,
        reserved3: [0; 4],
    };
}

/// How to begin a unit of work.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqbo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
}

#[rustfmt::skip]
impl Mqbo {
    pub const LENGTHS: &[usize] = &[12];
    pub const DEFAULT: Self = Self {
        struc_id: *b"BO  ",
        version: 1,
        options: 0,
    };
}

/// A subscription.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqsd {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub object_name: [u8; 48],
    pub alternate_user_id: [u8; 12],
    pub alternate_security_id: [u8; 40],
    pub sub_expiry: i32,
    pub object_string: Mqcharv,
    pub sub_name: Mqcharv,
    pub sub_user_data: Mqcharv,
    pub sub_correl_id: [u8; 24],
    pub pub_priority: i32,
    pub pub_accounting_token: [u8; 32],
    pub pub_appl_identity_data: [u8; 32],
    pub selection_string: Mqcharv,
    pub sub_level: i32,
    pub res_object_string: Mqcharv,
}

#[rustfmt::skip]
impl Mqsd {
    pub const LENGTHS: &[usize] = &[344];
    pub const DEFAULT: Self = Self {
        struc_id: *b"SD  ",
        version: 1,
        options: 0,
        object_name: [0; 48],
        alternate_user_id: [0; 12],
        alternate_security_id: [0; 40],
        sub_expiry: -1,
        object_string: Mqcharv::DEFAULT,
        sub_name: Mqcharv::DEFAULT,
        sub_user_data: Mqcharv::DEFAULT,
        sub_correl_id: [0; 24],
        pub_priority: -3,
        pub_accounting_token: [0; 32],
        pub_appl_identity_data: [0; 32],
        selection_string: Mqcharv::DEFAULT,
        sub_level: 1,
        res_object_string: Mqcharv::DEFAULT,
    };
}

/// How to ask for retained publications.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqsro {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub num_pubs: i32,
}

#[rustfmt::skip]
impl Mqsro {
    pub const LENGTHS: &[usize] = &[16];
    pub const DEFAULT: Self = Self {
        struc_id: *b"SRO ",
        version: 1,
        options: 0,
        num_pubs: 0,
    };
}

/// What came of asynchronous puts, or of reconnecting.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqsts {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub comp_code: i32,
    pub reason: i32,
    pub put_success_count: i32,
    pub put_warning_count: i32,
    pub put_failure_count: i32,
    pub object_type: i32,
    pub object_name: [u8; 48],
    pub object_q_mgr_name: [u8; 48],
    pub resolved_object_name: [u8; 48],
    pub resolved_q_mgr_name: [u8; 48],
    pub object_string: Mqcharv,
    pub sub_name: Mqcharv,
    pub open_options: i32,
    pub sub_options: i32,
}

#[rustfmt::skip]
impl Mqsts {
    pub const LENGTHS: &[usize] = &[224, 280];
    pub const DEFAULT: Self = Self {
        struc_id: *b"STAT",
        version: 1,
        comp_code: 0,
        reason: 0,
        put_success_count: 0,
        put_warning_count: 0,
        put_failure_count: 0,
        object_type: 1,
        object_name: [0; 48],
        object_q_mgr_name: [0; 48],
        resolved_object_name: [0; 48],
        resolved_q_mgr_name: [0; 48],
        object_string: Mqcharv::DEFAULT,
        sub_name: Mqcharv::DEFAULT,
        open_options: 0,
        sub_options: 0,
    };
}

/// A callback.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqcbd {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub callback_type: i32,
    pub options: i32,
    pub callback_area: *mut c_void,
    pub callback_function: *mut c_void,
    pub callback_name: [u8; 128],
    pub max_msg_length: i32,
}

#[rustfmt::skip]
impl Mqcbd {
    pub const LENGTHS: &[usize] = &[168];
    pub const DEFAULT: Self = Self {
        struc_id: *b"CBD ",
        version: 1,
        callback_type: 1,
        options: 0,
        callback_area: std::ptr::null_mut(),
        callback_function: std::ptr::null_mut(),
        callback_name: [0; 128],
        max_msg_length: -1,
    };
}

/// Why a callback is called.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqcbc {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub call_type: i32,
    pub hobj: i32,
    pub callback_area: *mut c_void,
    pub connection_area: *mut c_void,
    pub comp_code: i32,
    pub reason: i32,
    pub state: i32,
    pub data_length: i32,
    pub buffer_length: i32,
    pub flags: i32,
    pub reconnect_delay: i32,
}

#[rustfmt::skip]
impl Mqcbc {
    pub const LENGTHS: &[usize] = &[56, 64];
    pub const DEFAULT: Self = Self {
        struc_id: *b"CBC ",
        version: 1,
        call_type: 0,
        hobj: 0,
        callback_area: std::ptr::null_mut(),
        connection_area: std::ptr::null_mut(),
        comp_code: 0,
        reason: 0,
        state: 0,
        data_length: 0,
        buffer_length: 0,
        flags: 0,
        reconnect_delay: 0,
    };
}

/// How to start and stop callbacks.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqctlo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub reserved: i32,
    pub connection_area: *mut c_void,
}

#[rustfmt::skip]
impl Mqctlo {
    pub const LENGTHS: &[usize] = &[24];
    pub const DEFAULT: Self = Self {
        struc_id: *b"CTLO",
        version: 1,
        options: 0,
        reserved: -1,
        connection_area: std::ptr::null_mut(),
    };
}

/// How to create a message handle.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqcmho {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
}

#[rustfmt::skip]
impl Mqcmho {
    pub const LENGTHS: &[usize] = &[12];
    pub const DEFAULT: Self = Self {
        struc_id: *b"CMHO",
        version: 1,
        options: 0,
    };
}

/// How to delete a message handle.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqdmho {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
}

#[rustfmt::skip]
impl Mqdmho {
    pub const LENGTHS: &[usize] = &[12];
    pub const DEFAULT: Self = Self {
        struc_id: *b"DMHO",
        version: 1,
        options: 0,
    };
}

/// A property's descriptor.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqpd {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub support: i32,
    pub context: i32,
    pub copy_options: i32,
}

#[rustfmt::skip]
impl Mqpd {
    pub const LENGTHS: &[usize] = &[24];
    pub const DEFAULT: Self = Self {
        struc_id: *b"PD  ",
        version: 1,
        options: 0,
        support: 1,
        context: 0,
        copy_options: 22,
    };
}

/// How to set a property.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqsmpo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub value_encoding: i32,
    pub value_ccsid: i32,
}

#[rustfmt::skip]
impl Mqsmpo {
    pub const LENGTHS: &[usize] = &[20];
    pub const DEFAULT: Self = Self {
        struc_id: *b"SMPO",
        version: 1,
        options: 0,
        value_encoding: 546,
        value_ccsid: -3,
    };
}

/// How to read a property.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqimpo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
    pub requested_encoding: i32,
    pub requested_ccsid: i32,
    pub returned_encoding: i32,
    pub returned_ccsid: i32,
    pub reserved1: i32,
    pub returned_name: Mqcharv,
    pub type_string: [u8; 8],
}

#[rustfmt::skip]
impl Mqimpo {
    pub const LENGTHS: &[usize] = &[64];
    pub const DEFAULT: Self = Self {
        struc_id: *b"IMPO",
        version: 1,
        options: 0,
        requested_encoding: 546,
        requested_ccsid: -3,
        returned_encoding: 546,
        returned_ccsid: 0,
        reserved1: 0,
        returned_name: Mqcharv::DEFAULT,
        type_string: [0; 8],
    };
}

/// How to delete a property.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqdmpo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
}

#[rustfmt::skip]
impl Mqdmpo {
    pub const LENGTHS: &[usize] = &[12];
    pub const DEFAULT: Self = Self {
        struc_id: *b"DMPO",
        version: 1,
        options: 0,
    };
}

/// How to move properties from a buffer to a handle.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqbmho {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
}

#[rustfmt::skip]
impl Mqbmho {
    pub const LENGTHS: &[usize] = &[12];
    pub const DEFAULT: Self = Self {
        struc_id: *b"BMHO",
        version: 1,
        options: 1,
    };
}

/// How to move properties from a handle to a buffer.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqmhbo {
    pub struc_id: [u8; 4],
    pub version: i32,
    pub options: i32,
}

#[rustfmt::skip]
impl Mqmhbo {
    pub const LENGTHS: &[usize] = &[12];
    pub const DEFAULT: Self = Self {
        struc_id: *b"MHBO",
        version: 1,
        options: 1,
    };
}

/// A channel's definition.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Mqcd {
    pub channel_name: [u8; 20],
    pub version: i32,
    pub channel_type: i32,
    pub transport_type: i32,
    pub desc: [u8; 64],
    pub q_mgr_name: [u8; 48],
    pub xmit_q_name: [u8; 48],
    pub short_connection_name: [u8; 20],
    pub mca_name: [u8; 20],
    pub mode_name: [u8; 8],
    pub tp_name: [u8; 64],
    pub batch_size: i32,
    pub disc_interval: i32,
    pub short_retry_count: i32,
    pub short_retry_interval: i32,
    pub long_retry_count: i32,
    pub long_retry_interval: i32,
    pub security_exit: [u8; 128],
    pub msg_exit: [u8; 128],
    pub send_exit: [u8; 128],
    pub receive_exit: [u8; 128],
    pub seq_number_wrap: i32,
    pub max_msg_length: i32,
    pub put_authority: i32,
    pub data_conversion: i32,
    pub security_user_data: [u8; 32],
    pub msg_user_data: [u8; 32],
    pub send_user_data: [u8; 32],
    pub receive_user_data: [u8; 32],
    pub user_identifier: [u8; 12],
    pub password: [u8; 12],
    pub mca_user_identifier: [u8; 12],
    pub mca_type: i32,
    pub connection_name: [u8; 264],
    pub remote_user_identifier: [u8; 12],
    pub remote_password: [u8; 12],
    pub msg_retry_exit: [u8; 128],
    pub msg_retry_user_data: [u8; 32],
    pub msg_retry_count: i32,
    pub msg_retry_interval: i32,
    pub heartbeat_interval: i32,
    pub batch_interval: i32,
    pub non_persistent_msg_speed: i32,
    pub struc_length: i32,
    pub exit_name_length: i32,
    pub exit_data_length: i32,
    pub msg_exits_defined: i32,
    pub send_exits_defined: i32,
    pub receive_exits_defined: i32,
    pub msg_exit_ptr: *mut c_void,
    pub msg_user_data_ptr: *mut c_void,
    pub send_exit_ptr: *mut c_void,
    pub send_user_data_ptr: *mut c_void,
    pub receive_exit_ptr: *mut c_void,
    pub receive_user_data_ptr: *mut c_void,
    pub cluster_ptr: *mut c_void,
    pub clusters_defined: i32,
    pub network_priority: i32,
    pub long_mca_user_id_length: i32,
    pub long_remote_user_id_length: i32,
    pub long_mca_user_id_ptr: *mut c_void,
    pub long_remote_user_id_ptr: *mut c_void,
    pub mca_security_id: [u8; 40],
    pub remote_security_id: [u8; 40],
    pub ssl_cipher_spec: [u8; 32],
    pub ssl_peer_name_ptr: *mut c_void,
    pub ssl_peer_name_length: i32,
    pub ssl_client_auth: i32,
    pub keep_alive_interval: i32,
    pub local_address: [u8; 48],
    pub batch_heartbeat: i32,
    pub hdr_comp_list: [i32; 2],
    pub msg_comp_list: [i32; 16],
    pub clwl_channel_rank: i32,
    pub clwl_channel_priority: i32,
    pub clwl_channel_weight: i32,
    pub channel_monitoring: i32,
    pub channel_statistics: i32,
    pub sharing_conversations: i32,
    pub property_control: i32,
    pub max_instances: i32,
    pub max_instances_per_client: i32,
    pub client_channel_weight: i32,
    pub connection_affinity: i32,
    pub batch_data_limit: i32,
    pub use_dlq: i32,
    pub def_reconnect: i32,
    pub certificate_label: [u8; 64],
    pub spl_protection: i32,
    pub reserved: [u8; 4],
    pub quantum_safe_algorithm: i32,
    pub quantum_safe_required: i32,
}

#[rustfmt::skip]
impl Mqcd {
    pub const LENGTHS: &[usize] = &[984, 1312, 1480, 1568, 1584, 1688, 1792, 1888, 1912, 1920, 1984, 1992, 2000];
    pub const DEFAULT: Self = Self {
        channel_name: [0; 20],
        version: 6,
        channel_type: 1,
        transport_type: 1,
        desc: [0; 64],
        q_mgr_name: [0; 48],
        xmit_q_name: [0; 48],
        short_connection_name: [0; 20],
        mca_name: [0; 20],
        mode_name: [0; 8],
        tp_name: [0; 64],
        batch_size: 50,
        disc_interval: 6000,
        short_retry_count: 10,
        short_retry_interval: 60,
        long_retry_count: 999999999,
        long_retry_interval: 1200,
        security_exit: [0; 128],
        msg_exit: [0; 128],
        send_exit: [0; 128],
        receive_exit: [0; 128],
        seq_number_wrap: 999999999,
        max_msg_length: 4194304,
        put_authority: 1,
        data_conversion: 0,
        security_user_data: [0; 32],
        msg_user_data: [0; 32],
        send_user_data: [0; 32],
        receive_user_data: [0; 32],
        user_identifier: [0; 12],
        password: [0; 12],
        mca_user_identifier: [0; 12],
        mca_type: 1,
        connection_name: [0; 264],
        remote_user_identifier: [0; 12],
        remote_password: [0; 12],
        msg_retry_exit: [0; 128],
        msg_retry_user_data: [0; 32],
        msg_retry_count: 10,
        msg_retry_interval: 1000,
        heartbeat_interval: 300,
        batch_interval: 0,
        non_persistent_msg_speed: 2,
        struc_length: 2000,
        exit_name_length: 128,
        exit_data_length: 32,
        msg_exits_defined: 0,
        send_exits_defined: 0,
        receive_exits_defined: 0,
        msg_exit_ptr: std::ptr::null_mut(),
        msg_user_data_ptr: std::ptr::null_mut(),
        send_exit_ptr: std::ptr::null_mut(),
        send_user_data_ptr: std::ptr::null_mut(),
        receive_exit_ptr: std::ptr::null_mut(),
        receive_user_data_ptr: std::ptr::null_mut(),
        cluster_ptr: std::ptr::null_mut(),
        clusters_defined: 0,
        network_priority: 0,
        long_mca_user_id_length: 0,
        long_remote_user_id_length: 0,
        long_mca_user_id_ptr: std::ptr::null_mut(),
        long_remote_user_id_ptr: std::ptr::null_mut(),
        mca_security_id: [0; 40],
        remote_security_id: [0; 40],
        ssl_cipher_spec: [0; 32],
        ssl_peer_name_ptr: std::ptr::null_mut(),
        ssl_peer_name_length: 0,
        ssl_client_auth: 0,
        keep_alive_interval: -1,
        local_address: [0; 48],
        batch_heartbeat: 0,
        hdr_comp_list: [0, -1],
        msg_comp_list: [0, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1],
        clwl_channel_rank: 0,
        clwl_channel_priority: 0,
        clwl_channel_weight: 50,
        channel_monitoring: 0,
        channel_statistics: 0,
        sharing_conversations: 10,
        property_control: 0,
        max_instances: 999999999,
        max_instances_per_client: 999999999,
        client_channel_weight: 0,
        connection_affinity: 1,
        batch_data_limit: 5000,
        use_dlq: 2,
        def_reconnect: 0,
        certificate_label: [0; 64],
        spl_protection: 0,
        reserved: [0; 4],
        quantum_safe_algorithm: 0,
        quantum_safe_required: 0,
    };
}
